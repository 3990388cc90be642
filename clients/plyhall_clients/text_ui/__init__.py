"""The line-by-line client (`--plain`), for pipes, scripts and screen readers."""
