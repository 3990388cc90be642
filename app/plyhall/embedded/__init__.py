"""Finds, starts and connects to the server of a home, which is a user's data folder."""
