"""Homework that marks itself: exercises, their seeded variants, and the marker."""
