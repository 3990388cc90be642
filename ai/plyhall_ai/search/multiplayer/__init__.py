"""Max^n and the paranoid search, for games that are not two-player and zero-sum."""
