"""The arguments of the `go` command."""

from typing import NamedTuple

from plyhall_protocol.jobs.job import SearchLimits
from plyhall_protocol.jobs.time_manager import allocate_on_clock, allocate_time
from plyhall_protocol.time_controls import NO_MAIN_TIME, starting_time
from plyhall_protocol.types import MIN_PERIOD, Clock

_NUMBERED = {
    *("wtime", "btime", "winc", "binc", "movestogo", "movetime", "byoyomi"),
    *("depth", "nodes", "mate", "perft"),
}
_FLAGS = {"infinite", "ponder"}
_KEYWORDS = {*_NUMBERED, *_FLAGS, "searchmoves"}


class Go(NamedTuple):
    """What a `go` asks for."""

    numbers: dict[str, int]
    searchmoves: tuple[str, ...]
    waits: bool
    """Whether the answer must wait for `stop` or `ponderhit`."""

    def limits(self, colour: str, overhead: float) -> SearchLimits:
        numbers, timed = self.numbers, SearchLimits()
        if "movetime" in numbers:
            timed = SearchLimits(seconds=numbers["movetime"] / 1000)
        elif period := numbers.get("byoyomi", 0) / 1000:  # As in USI, shogi's form of UCI.
            main_time = numbers.get(f"{colour}time", 0) / 1000 or NO_MAIN_TIME
            control = Clock(main_time, periods=1, period=max(period, MIN_PERIOD))
            timed = allocate_on_clock(control, starting_time(control), reserve=overhead)
        elif f"{colour}time" in numbers:
            remaining, increment = (numbers.get(colour + key, 0) / 1000 for key in ("time", "inc"))
            moves_to_go = numbers.get("movestogo")
            timed = allocate_time(remaining, increment, moves_to_go=moves_to_go, reserve=overhead)
        # A mate in N is 2N - 1 plies, and reductions can take twice that depth to see it.
        depth = numbers.get("depth", 4 * numbers["mate"] if "mate" in numbers else None)
        depth = None if depth is None else max(depth, 1)
        return SearchLimits(timed.seconds, timed.soft_seconds, depth, numbers.get("nodes"))


def parse_go(words: list[str]) -> Go:
    """It skips what it cannot read, since a `go` must always be answered."""
    numbers: dict[str, int] = {}
    searchmoves: list[str] = []
    keyword = ""
    for word in words:
        if word in _KEYWORDS:
            keyword = word
        elif keyword == "searchmoves":
            searchmoves.append(word)
        elif keyword in _NUMBERED and word.removeprefix("-").isdecimal():
            numbers[keyword] = max(0, int(word[:15]))
    return Go(numbers, tuple(searchmoves), not _FLAGS.isdisjoint(words))
