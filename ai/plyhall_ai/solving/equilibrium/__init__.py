"""Nash equilibria of two-player zero-sum games with hidden information."""
