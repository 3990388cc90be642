"""The built-in games. Each package holds one game or one family, and imports no other."""
