"""The chess evaluation: a network in integers, updated as the pieces move (NNUE)."""
