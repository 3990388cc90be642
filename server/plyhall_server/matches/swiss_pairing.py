"""Swiss pairing: neighbours in the standings meet, but not twice if that can be avoided.

A resumed match recomputes its earlier rounds, so the same input must always give the same pairs.
"""

from collections.abc import Generator, Iterable, Sequence

_Pairs = list[tuple[int, int]]

_MAX_TRIALS = 20_000
_TRIALS_PER_STEP = 16


def pair_round(
    points: Sequence[float], earlier: Iterable[tuple[int, ...]], byes: Sequence[int]
) -> Generator[None, None, tuple[_Pairs, int | None]]:
    """Steps that return the next round's pairs and, in an odd field, who gets the bye."""
    ranking = sorted(range(len(points)), key=lambda entrant: -points[entrant])
    bye = None
    if len(ranking) % 2:
        bye = min(reversed(ranking), key=byes.count)
        ranking.remove(bye)
    met: list[set[int]] = [set() for _ in points]
    for one, other in earlier:
        met[one].add(other)
        met[other].add(one)
        yield
    trials = 0

    def pair_without_repeats(waiting: list[int]) -> Generator[None, None, _Pairs | None]:
        nonlocal trials
        if not waiting:
            return []
        leader, *others = waiting
        for opponent in others:
            if opponent in met[leader]:
                continue
            trials += 1
            if trials > _MAX_TRIALS:
                return None
            if trials % _TRIALS_PER_STEP == 0:
                yield
            rest = yield from pair_without_repeats([each for each in others if each != opponent])
            if rest is not None:
                return [(leader, opponent), *rest]
        return None

    pairs = yield from pair_without_repeats(ranking)
    return pairs or list(zip(ranking[::2], ranking[1::2], strict=True)), bye
