"""The gateway that serves the Lichess Bot and Board API in front of a plyhall server."""
