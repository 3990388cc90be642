"""The AI of Go."""
