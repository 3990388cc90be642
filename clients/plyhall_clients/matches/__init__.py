"""The client end of a match: it runs the local players and shows the report."""
