"""Runs search jobs: one scheduler, over local processes and remote workers."""
