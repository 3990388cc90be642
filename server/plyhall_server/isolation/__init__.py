"""Runs users' games in child processes, so that a loop or a crash cannot stop the server."""
