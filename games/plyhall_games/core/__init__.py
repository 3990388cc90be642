"""The rules interface, and the parts that every game shares. It imports no game."""
