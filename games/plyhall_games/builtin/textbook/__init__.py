"""Small example games from game theory textbooks."""
