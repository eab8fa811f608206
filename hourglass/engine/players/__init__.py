"""The kit's own players: perfect, random and the three levels, and the exact odds against them."""
