AT_LEAST: int
AT_MOST: int
EXACT: int
NO_ESTIMATE: int

class Entry:
    seal: int
    facts: int
    def __getitem__(self, index: int) -> Entry: ...
    def __add__(self, offset: int) -> Entry: ...

class Recollection:
    move: int
    score: int
    estimate: int
    depth: int
    bound: int
    certain: int

def bound_of(score: int, alpha: int, beta: int) -> int: ...
def is_outside(known: Recollection, alpha: int, beta: int) -> int: ...
