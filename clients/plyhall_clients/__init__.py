"""The clients: connection, user interfaces, bots and matches. Internal: import `plyhall`."""
