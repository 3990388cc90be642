"""Matches: their schedules, their running, and their statistics."""
