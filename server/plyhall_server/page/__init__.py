"""The watch page: its files, which a browser runs as they are, and how they are served."""
