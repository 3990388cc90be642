"""Studying a finished game, apart from how it is drawn."""
