"""Chess960 (Fischer Random): its spec and its starting positions. It needs no compiled code."""

import functools
import itertools

CHESS960_SPEC = "chess:variant=960"

_KNIGHT_PLACES = list(itertools.combinations(range(5), 2))


def is_chess960(spec: str) -> bool:
    """Whether a spec of chess, which need not be canonical, names Chess960."""
    return "variant=960" in "".join(spec.split())


@functools.cache
def start_fens() -> tuple[str, ...]:
    """Every start, by its number in Scharnagl's scheme, in which 518 is standard chess."""
    return tuple(map(_start_fen, range(960)))


def _start_fen(number: int) -> str:
    number, light_bishop = divmod(number, 4)
    number, dark_bishop = divmod(number, 4)
    knights, queen = divmod(number, 6)
    rank = list("rkr")
    for place in _KNIGHT_PLACES[knights]:
        rank.insert(place, "n")
    rank.insert(queen, "q")
    for file in sorted((2 * light_bishop + 1, 2 * dark_bishop)):
        rank.insert(file, "b")
    black = "".join(rank)
    return f"{black}/pppppppp/8/8/8/8/PPPPPPPP/{black.upper()} w KQkq - 0 1"
