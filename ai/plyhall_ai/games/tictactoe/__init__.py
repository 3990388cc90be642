"""The AI of tic-tac-toe."""
