"""Users' own games: finding, loading and validating them."""
