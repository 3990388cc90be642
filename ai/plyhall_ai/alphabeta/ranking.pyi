from cython import p_int, p_short

LOSING_CAPTURE: int
QUIET_LIMIT: int
KILLER: int
CAPTURE: int
TABLE_MOVE: int
HISTORY_SLOTS: int
HISTORY_LIMIT: int
SIGNATURES: int
VICTIMS: int
STRUCTURES: int

def bring_best_forward(moves: p_int, ranks: p_int, first: int, count: int) -> None: ...
def nudge(tally: p_short, bonus: int) -> None: ...
