AT_LEAST: int
AT_MOST: int
EXACT: int

class Entry:
    key: int
    move: int
    score: int
    depth: int
    flags: int
    def __getitem__(self, index: int) -> Entry: ...
    def __add__(self, offset: int) -> Entry: ...

class Recollection:
    move: int
    score: int
    depth: int
    bound: int
    certain: int
