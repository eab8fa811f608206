"""Games between players: a match, its review, puzzles and the tournament."""
