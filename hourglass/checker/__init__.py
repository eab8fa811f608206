"""Exercises, questions and the checks of a student's answers. It knows no lesson."""
