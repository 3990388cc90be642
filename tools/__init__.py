"""Development tools that `make lint` runs. They are not shipped."""
