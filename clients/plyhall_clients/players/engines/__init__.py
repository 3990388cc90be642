"""External engines: UCI for chess, and GTP for Go."""
