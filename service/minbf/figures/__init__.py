"""The papers' figures. A module gives a `Chart` of numbers and words, and `render` draws it."""
