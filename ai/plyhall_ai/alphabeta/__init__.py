"""The compiled search for every two-player, zero-sum game of perfect information."""
