"""Chinese checkers, for 2, 3, 4 or 6 players."""
