"""Rules, notation, views and record formats. Internal: programs import `plyhall`."""
