"""Chooses who plays whom. Each format reads a tournament, and changes nothing."""
