"""How well the AI plays each game."""
