"""The `serve` and `stop` commands, and what only `serve` needs."""
