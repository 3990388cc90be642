HOLES: int
OFF_BOARD: int
DIRECTIONS: int
MOST_SEATS: int
MARBLES: int
PASS: int
UNPLACED: int

class Holes:
    halves: list[int]

class Board:
    marbles: list[Holes]
    key: int
    is_full: list[int]
    places: list[int]
    seats: int
    racing: int
    mover: int
    round: int

def holds(holes: Holes, hole: int) -> bool: ...
def toggle(holes: Holes, hole: int) -> None: ...
def is_empty(holes: Holes) -> bool: ...
def take_first(holes: Holes) -> int: ...
def new_move(origin: int, target: int) -> int: ...
def origin_of(move: int) -> int: ...
def target_of(move: int) -> int: ...
