"""The game server: tables, lobby, matches and storage. Internal: programs import `plyhall`."""
