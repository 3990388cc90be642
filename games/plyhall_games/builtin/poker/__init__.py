"""Small poker games: king-jack, Kuhn and Leduc."""
