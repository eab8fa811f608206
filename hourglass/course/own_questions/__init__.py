"""Exam questions that are drawn by chance, so that each student can have their own."""
