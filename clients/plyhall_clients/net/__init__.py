"""The connection to a server, and a client's copy of a table."""
