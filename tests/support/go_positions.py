"""Go positions that the tests of several parts use."""

# Black has five columns and White four. Each has a lone stone in the other's land.
FINISHED = "4XO3/4XO3/O1X1XO3/4XO3/1X2XO3/4XO3/2X1XO1X1/4XO3/4XO3 b"
# The same, with no room left for an invader to live in.
SETTLED = (
    "2X1XO1O1/1XXXXOOOO/O1X1XO1O1/1XXXXOOOO/XX1XXO1O1/1XXXXOOOO/X1X1XO1X1/1X1XXOO1O/2X1XOO1O b"
)
KO = "9/9/9/3XO4/2XO1O3/3XO4/9/9/9 b"
# B7 is dead, but random playouts often let it live.
INVADED = "4XO3/4XO3/1O2XO3/4XO3/4XO3/4XO3/4XO3/4XO3/4XO3 b"
