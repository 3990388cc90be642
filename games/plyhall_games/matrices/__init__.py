"""Games in strategic form: the payoff matrix, and the ways in which it is written."""
