"""Makes the chess network and book. docs/internals/training.md has the commands."""

from ai.training.chess.compiling import compile_in_place

compile_in_place("self_play", "teacher", "sparse_gradient", "terms", "hce")
