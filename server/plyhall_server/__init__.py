"""Tables, clocks, lobby, matches and store. Internal: programs import `plyhall`."""
