"""A student's function as a whole program: its source, and copies of it that can be run."""
