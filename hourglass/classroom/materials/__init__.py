"""What a teacher reads, prints and projects."""
