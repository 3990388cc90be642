"""Connects a player to a server's tables: as an online bot, or as a person's local opponent."""
