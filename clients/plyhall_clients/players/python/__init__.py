"""Runs a user's Python bot, on a thread or in a child process."""
