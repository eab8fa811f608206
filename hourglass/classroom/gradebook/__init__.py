"""Puts grades and feedback into the forms that a learning platform takes back."""
