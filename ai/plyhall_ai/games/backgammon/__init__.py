"""The backgammon AI: neural networks, a bearoff table, the cube, and the searches."""
