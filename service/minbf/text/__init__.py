"""Words: numbers and results as people type them, and every sentence that a reply holds."""
