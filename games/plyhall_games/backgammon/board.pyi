from typing import Any

OFF: int
HOME: int
BAR: int
PLACES: int
CHECKERS: int
MAX_HOPS: int
MAX_PLAYS: int

class Board:
    own: Any
    other: Any

class Play:
    after: Board
    origins: Any
    targets: Any
    hops: int

def turn_round(board: Board, turned: Board) -> None: ...
def rearmost(side: Any) -> int: ...
def in_contact(board: Board) -> bool: ...
def stake(side: Any, contact: int) -> int: ...
