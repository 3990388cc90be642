"""Strategies on a game tree: their values, best responses, and files."""
