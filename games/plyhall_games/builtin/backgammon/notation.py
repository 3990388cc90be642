"""Rolls and plays as players write them: `31`, `8/5 6/5`, `bar/22*`, `6/off(2)`."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import groupby, pairwise
from typing import Final, overload

from plyhall_games.builtin.backgammon.movegen import Route, every_route, legal_plays, routes_to
from plyhall_games.builtin.backgammon.state import BAR, CHECKERS, OFF, State
from plyhall_games.core.errors import AmbiguousMove, IllegalMove, MalformedMove, quoted

NO_PLAY: Final = "pass"
PLACE_NAMES: Final = ("off", *map(str, range(1, BAR)), "bar")

_PLACES = {"b": BAR, "o": OFF, "0": OFF, "25": BAR} | {n: p for p, n in enumerate(PLACE_NAMES)}
_ROLL = re.compile(r"([1-6])[-, ]?([1-6]):?")
_PATH = re.compile(r"(\w+(?:\*?[/-]\w+){1,4})\*?(?:\(([1-4])\))?\*?")
_WORD = re.compile(r"(?i)(?:concede|(?:white|black) concedes) [^\s,;]+|no double|[^\s,;]+")
_MAX_PATHS = 4
_MAX_EXAMPLES = 4


def read_roll(text: str) -> tuple[int, int] | None:
    found = _ROLL.fullmatch(text.strip())
    return (int(found[1]), int(found[2])) if found else None


def split_moves(text: str) -> list[str]:
    """Splits a line into rolls, plays and decisions. Neighbouring hops are one play."""
    moves: list[str] = []
    words = _WORD.findall(text)
    for is_play, run in groupby(words, key=lambda word: "/" in word or word.startswith("(")):
        together = list(run)
        moves += [" ".join(together)] if is_play else together
    return moves


@dataclass(frozen=True, eq=False)
class PlayTexts(Sequence[str]):
    """A roll's plays, each written out only when it is read.

    Writing a play costs far more than finding it, and a random mover reads only one.
    """

    state: State
    routes: list[Route]

    def __len__(self) -> int:
        return len(self.routes)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[str]: ...
    def __getitem__(self, index: int | slice) -> str | Sequence[str]:
        if isinstance(index, slice):
            return PlayTexts(self.state, self.routes[index])
        route = self.routes[index]
        _written_plays(self.state)[text := play_text(self.state, route)] = route
        return text


@lru_cache(maxsize=16)
def _written_plays(_: State) -> dict[str, Route]:
    """The plays of a roll that were written lately, which then need not be parsed to be shown."""
    return {}


def play_text(state: State, route: Route) -> str:
    written: dict[tuple[int, ...], str] = {}
    paths, hit = _paths(state, route), set[int]()
    for path in paths:
        if path not in written:
            blots = {point for point in path[1:] if has_blot(state, point)} - hit
            hit |= blots
            written[path] = "/".join(PLACE_NAMES[each] + "*" * (each in blots) for each in path)
    if len(written) < len(paths):
        counts = Counter(paths)
        written |= {path: f"{written[path]}({n})" for path, n in counts.items() if n > 1}
    return " ".join(written.values()) or NO_PLAY


def _paths(state: State, route: Route) -> list[tuple[int, ...]]:
    """Joins each checker's hops, and names a point on the way only where that matters."""
    assert state.dice
    paths: list[tuple[int, ...]] = []
    for origin, target in sorted(route.hops, reverse=True):
        path = next((each for each in paths if each[-1] == origin), None)
        if path is None:
            paths.append((origin, target))
            continue
        paths.remove(path)
        # With 61, `6/off` would read as the six alone, with the one still to play.
        looks_like_one_die = (
            target == OFF and path[0] <= state.dice[0] and route.own[OFF] < CHECKERS
        )
        is_named = looks_like_one_die or has_blot(state, origin)
        paths.append((*(path if is_named else path[:-1]), target))
    return sorted(paths, reverse=True)


def has_blot(state: State, point: int) -> bool:
    return OFF < point < BAR and state.other[BAR - point] == 1


# Every job replays its game from the start, so a worker meets the same plays again and again.
@lru_cache(maxsize=512)
def read_play(state: State, text: str) -> tuple[Route, ...]:
    """Every route to the one position that the text names. Raises `InvalidMove`."""
    assert state.dice
    return _read_play(state, text, partial(routes_to, state.own, state.other, state.dice))


def read_one_of_many(state: State, text: str) -> tuple[Route, ...]:
    """As `read_play` for a legal play, but faster for all of a roll's plays (up to 2,000)."""
    if play := _written_plays(state).get(text):
        return tuple(
            [each for each in _routes_by_result(state)[play.own] if each.other == play.other]
        )
    routes = _routes_by_result(state)[bytes(_checkers_after(state, _legs(text)))]
    if len({route.other for route in routes}) == 1:  # No hit on the way tells them apart.
        return tuple(routes)
    return _read_play(state, text, lambda after: _routes_by_result(state).get(after, []))


def _read_play(
    state: State, text: str, find_routes: Callable[[bytes], list[Route]]
) -> tuple[Route, ...]:
    legs = _legs(text)
    after = _checkers_after(state, legs)
    routes = find_routes(bytes(after)) if min(after) >= 0 else []
    results = {route.other for route in routes if _passes_through(route, legs)}
    if not results:
        raise IllegalMove(f"{quoted(text)} is not a legal play: {_why_illegal(state, legs, after)}")
    # A checker hits on its way only if the text says so, or if there is no other way.
    fewest_hit = min(other[BAR] for other in results)
    meant = [route for route in routes if route.other in results and route.other[BAR] == fewest_hit]
    if len({route.other for route in meant}) > 1:
        spellings = " or ".join(play_text(state, route) for route in meant)
        raise AmbiguousMove(f"{quoted(text)} hits on the way; say where: {spellings}")
    return tuple(meant)


def _checkers_after(state: State, legs: list[tuple[int, int]]) -> list[int]:
    after = list(state.own)
    for origin, target in legs:
        after[origin] -= 1
        after[target] += 1
    return after


@lru_cache(maxsize=4)
def _routes_by_result(state: State) -> dict[bytes, list[Route]]:
    """Every route of the roll, grouped by where it leaves the mover's checkers."""
    assert state.dice
    routes: dict[bytes, list[Route]] = {}
    for route in every_route(state.own, state.other, state.dice):
        routes.setdefault(route.own, []).append(route)
    return routes


@lru_cache(maxsize=16_384)
def _legs(text: str) -> list[tuple[int, int]]:
    words = text.lower().replace(",", " ").replace(" (", "(").split()
    if words == [NO_PLAY]:
        return []
    legs: list[tuple[int, int]] = []
    for word in words if 0 < len(words) <= _MAX_PATHS else [""]:
        found = _PATH.fullmatch(word)
        names = re.split(r"\*?[/-]", found[1]) if found else []
        if not found or not all(name in _PLACES for name in names):
            raise MalformedMove(f"{quoted(text)} is not a play; write one as 8/5 6/5 or bar/22")
        legs += list(pairwise(_PLACES[name] for name in names)) * int(found[2] or 1)
    if any(target >= origin for origin, target in legs):
        raise IllegalMove(f"{quoted(text)} is not a legal play: checkers move from 24 towards 1")
    return legs


def _passes_through(route: Route, legs: list[tuple[int, int]]) -> bool:
    landings = [target for _, target in route.hops]
    for _, target in legs:
        if target not in landings:
            return False
        landings.remove(target)
    return True


def _why_illegal(state: State, legs: list[tuple[int, int]], after: list[int]) -> str:
    assert state.dice
    plays = legal_plays(state.own, state.other, state.dice)
    roll = "{}{}".format(*state.dice)
    if not plays[0].hops:
        return f"no checker can move with {roll}, so {NO_PLAY}"
    if min(after) < 0:
        return f"you have too few checkers on {PLACE_NAMES[after.index(min(after))]}"
    for _, target in legs:
        if target != OFF and state.other[BAR - target] > 1:
            return f"point {target} is blocked"
    examples = ", ".join(play_text(state, play) for play in plays[:_MAX_EXAMPLES])
    first = "enter from the bar first, and " if after[BAR] else ""
    return f"{first}play all that you can of {roll}, as in {examples}"
