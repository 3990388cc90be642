"""Portable Draughts Notation (PDN)."""
