"""What every plyhall process needs: the data directory, the event loop, output and user games."""
