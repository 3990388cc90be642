"""The `solve` command: its flags, its input, and its report and diagrams."""
