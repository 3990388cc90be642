"""What the search knows of backgammon beyond its rules."""
