"""`plyhall solve`: from its argument to a tree, and from a solution to words and pictures."""
