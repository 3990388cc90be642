"""The AI of connect four."""
