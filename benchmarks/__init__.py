"""Measurements of speed and strength. Run one with `python -m benchmarks.FOLDER.NAME`."""
