"""Programs that play: Python bots, UCI and GTP engines, and what keeps them at their tables."""
