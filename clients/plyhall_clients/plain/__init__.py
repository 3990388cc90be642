"""The line-by-line client, for scripts, screen readers and simple terminals."""
