"""The backgammon AI: a neural network evaluation, and a position for expectiminimax."""
