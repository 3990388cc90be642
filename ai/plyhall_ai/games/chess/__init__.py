"""The AI of chess."""
