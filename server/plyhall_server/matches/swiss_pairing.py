"""Swiss pairing: neighbours in the standings meet, but not twice if that can be avoided.

A resumed match recomputes its earlier rounds, so the same input must always give the same pairs.
"""

from collections.abc import Iterable, Sequence

_MAX_TRIALS = 20_000


def pair_round(
    points: Sequence[float], earlier: Iterable[tuple[int, ...]], byes: Sequence[int]
) -> tuple[list[tuple[int, int]], int | None]:
    """The next round's pairs and, in an odd field, the entrant who gets the bye."""
    ranking = sorted(range(len(points)), key=lambda entrant: -points[entrant])
    bye = None
    if len(ranking) % 2:
        bye = min(reversed(ranking), key=byes.count)
        ranking.remove(bye)
    met = {frozenset(pair) for pair in earlier}
    trials = 0

    def pair_without_repeats(waiting: list[int]) -> list[tuple[int, int]] | None:
        nonlocal trials
        if not waiting:
            return []
        leader, *others = waiting
        for opponent in others:
            if frozenset((leader, opponent)) in met:
                continue
            trials += 1
            if trials > _MAX_TRIALS:
                return None
            rest = pair_without_repeats([each for each in others if each != opponent])
            if rest is not None:
                return [(leader, opponent), *rest]
        return None

    pairs = pair_without_repeats(ranking) or list(zip(ranking[::2], ranking[1::2], strict=True))
    return pairs, bye
