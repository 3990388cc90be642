"""Searches for hidden games that are too large to solve. They sample the possible states."""
