"""Small edits to try on a copy of a student's code."""
