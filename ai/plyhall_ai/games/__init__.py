"""What the AI knows of each built-in game: one folder a game, found through `registry`."""
