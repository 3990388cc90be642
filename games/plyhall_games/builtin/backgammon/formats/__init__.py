"""Files of backgammon games: Jellyfish's .mat, and GNU Backgammon's .sgf."""
