"""Chinese checkers, for two, three, four or six."""
