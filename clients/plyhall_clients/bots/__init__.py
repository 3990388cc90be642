"""Programs that play: Python bots, UCI engines, and what keeps them at their tables."""
