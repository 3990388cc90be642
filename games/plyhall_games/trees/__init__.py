"""Games in extensive form: the tree, its file formats, and the rules interface over it."""
