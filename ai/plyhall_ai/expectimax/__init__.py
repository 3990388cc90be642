"""Expectiminimax, for two seats, zero-sum, with dice and no secrets."""
