"""Shows what each idea of game-tree search buys, by switching them on one at a time."""
