MAX_PLY: int
MAX_MOVES: int
NO_MOVE: int
ONGOING: int
WON: int
LOST: int
DRAWN: int
