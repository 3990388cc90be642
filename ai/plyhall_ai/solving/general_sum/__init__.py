"""Nash equilibria of trees with hidden information, for any players and any sums."""
