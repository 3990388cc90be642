"""The `play`, `join` and `watch` commands, and the lobby."""
