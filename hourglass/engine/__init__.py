"""Rules, search, players and counting: pure Python on integer bitboards, standard library only."""
