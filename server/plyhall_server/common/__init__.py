"""Small pieces that the whole server uses: limits, metrics, logs, ids and connections."""
