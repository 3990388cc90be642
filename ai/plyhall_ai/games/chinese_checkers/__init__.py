"""The AI of Chinese checkers."""
