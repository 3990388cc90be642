"""The AI of English checkers."""
