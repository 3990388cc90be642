"""Draws a board at any size, with a painter for each surface that a view can name."""
