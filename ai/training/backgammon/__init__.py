"""Makes the backgammon networks."""
