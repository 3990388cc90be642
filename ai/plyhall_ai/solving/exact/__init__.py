"""Exact methods for perfect information: backward induction, its ties, and traced alpha-beta."""
