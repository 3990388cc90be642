"""Reviews a finished game: a table's for the server, or a file's for `plyhall review`."""
