"""Text formatting and move entry, shared by the terminal interfaces and the command line."""
