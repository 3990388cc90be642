"""What every plyhall process needs: the data folder, the event loop, output and user games."""
