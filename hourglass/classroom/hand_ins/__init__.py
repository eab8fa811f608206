"""What students handed in: finding it, whose it is, and the one way in which it is run."""
