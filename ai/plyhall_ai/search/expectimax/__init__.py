"""Expectiminimax, for zero-sum games of two seats with chance and perfect information."""
