"""Runs jobs in worker processes on this machine."""
