"""The page for teachers, which marks a class in the browser."""
