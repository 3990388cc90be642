"""Search jobs, and the messages between a server and its workers."""
