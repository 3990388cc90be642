"""Tables in play and the clients that are online: the I/O around the pure `table` package."""
