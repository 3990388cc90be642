"""The AI of backgammon."""
