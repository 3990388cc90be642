"""The `replay` and `export` commands."""
