"""Matches between programs: pairing, scheduling, standings and statistics."""
