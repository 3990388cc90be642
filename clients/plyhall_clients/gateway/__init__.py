"""The Lichess Bot and Board API, served by a client of an ordinary plyhall server."""
