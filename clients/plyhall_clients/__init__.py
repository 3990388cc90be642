"""The connection, the screens, bots and the match runner. Internal: import `plyhall`."""
