"""The course: one module for each lesson. Start reading at lesson.py."""
