"""Measures each game's rating scale. docs/internals/training.md has the commands."""
