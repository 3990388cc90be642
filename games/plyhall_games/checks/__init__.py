"""Checks of a game's rules: the conformance suite and perft."""
