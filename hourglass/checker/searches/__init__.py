"""The checker for students' searches. Start reading at search_checks.py."""
