"""Standings, tie-breaks and exported files, all derived from the games."""
