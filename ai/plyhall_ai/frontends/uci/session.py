"""Our engine as a UCI engine, for any chess GUI or match runner."""

import random
import threading
from collections.abc import Callable, Iterable

from plyhall_ai.core.control import SearchControl
from plyhall_ai.engine.engine import Engine, control_for
from plyhall_games.catalog import load_game
from plyhall_games.core.game import state_after
from plyhall_protocol.jobs.job import (
    DEFAULT_TABLE_MEGABYTES,
    Job,
    JobFailed,
    SearchLimits,
    SearchResult,
)
from plyhall_protocol.jobs.time_manager import allocate_time
from plyhall_protocol.text import printable
from plyhall_protocol.types import FULL_STRENGTH, MAX_THREADS
from plyhall_protocol.version import VERSION

_GAME = "chess"
# Each option's default, least and greatest.
_OPTIONS = {
    "Hash": (DEFAULT_TABLE_MEGABYTES, 1, 65_536),
    "Move Overhead": (30, 0, 10_000),
    "Threads": (1, 1, MAX_THREADS),
    "Level": (FULL_STRENGTH, 1, FULL_STRENGTH),
}
_NUMBERED_LIMITS = {
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
}
_FLAGS = {"infinite", "ponder"}


class UciSession:
    """A UCI session with one GUI.

    Commands are read on the caller's thread and searches run on another, so that `stop` and
    `isready` are answered at once.
    """

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self._writing = threading.Lock()
        self._settings = {name: default for name, (default, _, _) in _OPTIONS.items()}
        self._engine, self._seed = Engine(), random.getrandbits(31)
        self._position: tuple[str | None, tuple[str, ...]] | None = (None, ())
        self._search: threading.Thread | None = None
        self._control = SearchControl()
        self._may_answer = threading.Event()
        self._is_infinite = False
        self._seconds_after_ponderhit: float | None = None

    def run(self, lines: Iterable[str]) -> None:
        commands: dict[str, Callable[[list[str]], None]] = {
            "uci": self._identify,
            "isready": lambda _: self._send("readyok"),
            "ucinewgame": self._new_game,
            "setoption": self._set_option,
            "position": self._set_position,
            "go": self._go,
            "ponderhit": self._ponder_hit,
            "stop": lambda _: self._stop(),
            "debug": lambda _: None,
        }
        # A first search loads the engine before any clock runs.
        self._engine.search(Job(_GAME, limits=SearchLimits(nodes=1)))
        for line in lines:
            words = line.lstrip("\ufeff").split()
            # The protocol says to skip unknown words, and to carry on with the rest of the line.
            start = next((i for i, word in enumerate(words) if word in (*commands, "quit")), None)
            if start is None:
                if words:
                    self._send(f"info string unknown command {words[0][:40]}")
            elif words[start] == "quit":
                self._stop()
                return
            else:
                try:
                    commands[words[start]](words[start + 1 :])
                except (ValueError, MemoryError) as error:
                    self._send(f"info string {error}")
        self._finish_search()

    def _identify(self, _: list[str]) -> None:
        self._send(f"id name plyhall {VERSION}")
        self._send("id author the plyhall contributors")
        for name, (default, minimum, maximum) in _OPTIONS.items():
            self._send(
                f"option name {name} type spin default {default} min {minimum} max {maximum}"
            )
        self._send("option name Ponder type check default false")
        self._send("uciok")

    def _new_game(self, _: list[str]) -> None:
        self._finish_search()
        self._engine, self._seed = Engine(self._settings["Hash"]), random.getrandbits(31)

    def _set_option(self, words: list[str]) -> None:
        wanted, _, value = " ".join(words[1:]).lower().partition(" value ")
        if wanted == "ponder":
            return  # It only tells a GUI that it may send `go ponder`.
        name = next((name for name in _OPTIONS if name.lower() == wanted), None)
        if name is None:
            raise ValueError(f"no option is named {wanted[:40]}")
        _, minimum, maximum = _OPTIONS[name]
        if not (value.isdecimal() and len(value) < 12 and minimum <= int(value) <= maximum):
            raise ValueError(f"{name} must be from {minimum} to {maximum}")
        if name == "Hash":
            self._finish_search()
            self._engine = Engine(int(value))
        self._settings[name] = int(value)

    def _set_position(self, words: list[str]) -> None:
        self._position = None  # After an error, `go` must not search the previous position.
        split = words.index("moves") if "moves" in words else len(words)
        if words[:1] not in (["startpos"], ["fen"]):
            raise ValueError("position needs startpos or fen")
        start = " ".join(words[1:split]) if words[0] == "fen" else None
        self._position = _playable(start, words[split + 1 :])

    def _go(self, words: list[str]) -> None:
        self._finish_search()
        if self._position is None:
            self._send("bestmove 0000")
            return
        numbers, flags, searchmoves = _parse_go(words)
        start, moves = self._position
        mover = load_game(_GAME).player(state_after(load_game(_GAME), start, moves))
        limits = _limits(numbers, "wb"[mover], self._settings["Move Overhead"] / 1000)
        self._seconds_after_ponderhit = limits.soft_seconds or limits.seconds
        if flags:
            limits = SearchLimits(depth=limits.depth, nodes=limits.nodes)
        self._is_infinite = bool(flags) or limits == SearchLimits()
        level, threads = self._settings["Level"], self._settings["Threads"]
        # A weaker level is for people, who would soon learn its mistakes if they never varied.
        seed = self._seed if level < FULL_STRENGTH else 0
        job = Job(_GAME, start, moves, limits, level, seed, candidates=searchmoves, threads=threads)
        self._control, self._may_answer = control_for(job), threading.Event()
        if not flags:
            self._may_answer.set()
        self._search = threading.Thread(target=self._run_search, args=(job,), daemon=True)
        self._search.start()

    def _run_search(self, job: Job) -> None:
        try:
            result = self._engine.search(job, self._report, self._control)
        except JobFailed as failure:
            self._send(f"info string {failure}")
            answer = "0000"
        else:
            self._report(result)
            answer = " ponder ".join(result.pv[:2])
        self._may_answer.wait()  # An infinite search never answers unasked.
        self._send(f"bestmove {answer}")

    def _ponder_hit(self, _: list[str]) -> None:
        self._may_answer.set()
        if self._seconds_after_ponderhit is not None:
            self._is_infinite = False
            self._control.end_within(self._seconds_after_ponderhit)

    def _stop(self) -> None:
        self._is_infinite = True
        self._finish_search()

    def _finish_search(self) -> None:
        """Ends the search. One with a limit may finish, so that piped commands get full answers."""
        if self._search:
            if self._is_infinite:
                self._control.stop()
            self._may_answer.set()
            self._search.join()
            self._search = None

    def _report(self, result: SearchResult) -> None:
        score = f"cp {result.score}"
        if result.win_in:
            score = f"mate {(result.win_in + 1) // 2 if result.win_in > 0 else result.win_in // 2}"
        self._send(
            f"info depth {result.depth} score {score} nodes {result.nodes} "
            f"nps {round(result.nodes / max(result.seconds, 1e-6))} "
            f"time {round(1000 * result.seconds)} pv {' '.join(result.pv)}"
        )

    def _send(self, line: str) -> None:
        with self._writing:
            self._write(printable(line))


def _playable(start: str | None, moves: list[str]) -> tuple[str | None, tuple[str, ...]]:
    """The start and moves to search. Play past an unclaimed draw restarts from that position."""
    game = load_game(_GAME)
    state = state_after(game, start)
    played: list[str] = []
    for move in [*moves, None]:
        if game.is_end(state) and (fresh := _unclaimed(game.position_text(state) or "")):
            start, played, state = fresh, [], game.parse_position(fresh)
        if move is not None:
            played.append(game.parse_move(state, move))
            state = game.successor(state, played[-1])
    return start, tuple(played)


def _unclaimed(fen: str) -> str | None:
    """The same position with no history, unless it is over even so."""
    game, fields = load_game(_GAME), fen.split()
    fresh = " ".join([*fields[:4], str(min(int(fields[4]), 90)), fields[5]])
    return None if game.is_end(game.parse_position(fresh)) else fresh


def _parse_go(words: list[str]) -> tuple[dict[str, int], set[str], tuple[str, ...]]:
    """Parses `go`. It skips what it cannot read, since a `go` must always be answered."""
    numbers: dict[str, int] = {}
    searchmoves: list[str] = []
    keyword = ""
    for word in words:
        if word in (*_NUMBERED_LIMITS, *_FLAGS, "searchmoves"):
            keyword = word
        elif keyword == "searchmoves":
            searchmoves.append(word)
        elif keyword in _NUMBERED_LIMITS and word.removeprefix("-").isdecimal():
            numbers[keyword] = max(0, int(word[:15]))
    return numbers, _FLAGS.intersection(words), tuple(searchmoves)


def _limits(numbers: dict[str, int], colour: str, overhead: float) -> SearchLimits:
    timed = SearchLimits()
    if "movetime" in numbers:
        timed = SearchLimits(seconds=numbers["movetime"] / 1000)
    elif f"{colour}time" in numbers:
        remaining, increment = (numbers.get(colour + key, 0) / 1000 for key in ("time", "inc"))
        moves_to_go = numbers.get("movestogo")
        timed = allocate_time(remaining, increment, moves_to_go=moves_to_go, reserve=overhead)
    # A mate in N is 2N - 1 plies, and reductions can take twice that depth to see it.
    depth = numbers.get("depth", 4 * numbers["mate"] if "mate" in numbers else None)
    depth = None if depth is None else max(depth, 1)
    return SearchLimits(timed.seconds, timed.soft_seconds, depth, numbers.get("nodes"))
