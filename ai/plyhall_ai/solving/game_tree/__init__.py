"""Builds and checks the explicit game tree that the solvers work on."""
