"""Searches, evaluations and the process pool. Internal: programs import `plyhall`."""
