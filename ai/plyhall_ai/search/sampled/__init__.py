"""Searches for hidden games that are too large to solve. They sample the states that a seat may be in."""
