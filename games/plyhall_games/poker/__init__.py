"""King-jack, Kuhn poker and Leduc hold'em."""
