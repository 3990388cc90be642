"""The `analyse` and `perft` commands."""
