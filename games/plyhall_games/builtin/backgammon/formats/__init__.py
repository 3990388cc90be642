"""Jellyfish's .mat format for backgammon matches."""
