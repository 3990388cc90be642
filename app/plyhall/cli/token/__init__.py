"""The `token` commands."""
