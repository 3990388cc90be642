"""What the search knows about each game beyond its rules: evaluation and ordering hints."""
