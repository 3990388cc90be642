"""Searches for games with no luck in which seats are more than two, or utilities do not cancel."""
