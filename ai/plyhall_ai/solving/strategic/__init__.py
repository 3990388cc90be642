"""Solvers for games in strategic form."""
