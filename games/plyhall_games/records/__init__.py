"""Game records, and the parts of their file formats that depend on no one game."""
