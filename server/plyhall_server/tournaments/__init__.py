"""Tournaments for people and bots: Swiss, arena, round robin and knockout."""
