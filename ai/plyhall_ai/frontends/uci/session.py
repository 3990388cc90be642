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
    """Commands are read on the caller's thread and searches run on another, so `stop` and
    `isready` are answered at once.
    """

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self._writing = threading.Lock()
        self._settings = {name: default for name, (default, _, _) in _OPTIONS.items()}
        self._engine, self._seed = Engine(), random.getrandbits(31)
        self._position: tuple[str | None, tuple[str, ...]] | None = (None, ())
        self._search: threading.Thread | None = None
        self._budget = SearchControl()
        self._may_answer = threading.Event()
        self._is_endless = False
        self._seconds_after_ponderhit: float | None = None

    def run(self, lines: Iterable[str]) -> None:
        commands: dict[str, Callable[[list[str]], None]] = {
            "uci": self._introduce,
            "isready": lambda _: self._say("readyok"),
            "ucinewgame": self._new_game,
            "setoption": self._set_option,
            "position": self._set_position,
            "go": self._go,
            "ponderhit": self._ponder_hit,
            "stop": lambda _: self._stop(),
            "debug": lambda _: None,
        }
        self._engine.search(
            Job(_GAME, limits=SearchLimits(nodes=1))
        )  # Loads it before any clock runs.
        for line in lines:
            words = line.lstrip("\ufeff").split()
            # The protocol says to skip unknown words, and to carry on with the rest of the line.
            start = next((i for i, word in enumerate(words) if word in (*commands, "quit")), None)
            if start is None:
                if words:
                    self._say(f"info string unknown command {words[0][:40]}")
            elif words[start] == "quit":
                self._stop()
                return
            else:
                try:
                    commands[words[start]](words[start + 1 :])
                except (ValueError, MemoryError) as error:
                    self._say(f"info string {error}")
        self._finish_search()

    def _introduce(self, _: list[str]) -> None:
        self._say(f"id name plyhall {VERSION}")
        self._say("id author the plyhall contributors")
        for name, (default, least, most) in _OPTIONS.items():
            self._say(f"option name {name} type spin default {default} min {least} max {most}")
        self._say("option name Ponder type check default false")
        self._say("uciok")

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
        _, least, most = _OPTIONS[name]
        if not (value.isdecimal() and len(value) < 12 and least <= int(value) <= most):
            raise ValueError(f"{name} must be from {least} to {most}")
        if name == "Hash":
            self._finish_search()
            self._engine = Engine(int(value))
        self._settings[name] = int(value)

    def _set_position(self, words: list[str]) -> None:
        self._position = None  # Better no move than a move in the position before.
        split = words.index("moves") if "moves" in words else len(words)
        if words[:1] not in (["startpos"], ["fen"]):
            raise ValueError("position needs startpos or fen")
        start = " ".join(words[1:split]) if words[0] == "fen" else None
        self._position = _playable(start, words[split + 1 :])

    def _go(self, words: list[str]) -> None:
        self._finish_search()
        if self._position is None:
            self._say("bestmove 0000")
            return
        numbers, flags, only = _read_go(words)
        start, moves = self._position
        mover = load_game(_GAME).player(state_after(load_game(_GAME), start, moves))
        limits = _limits(numbers, "wb"[mover], self._settings["Move Overhead"] / 1000)
        self._seconds_after_ponderhit = limits.soft_seconds or limits.seconds
        if flags:
            limits = SearchLimits(depth=limits.depth, nodes=limits.nodes)
        self._is_endless = bool(flags) or limits == SearchLimits()
        level, threads = self._settings["Level"], self._settings["Threads"]
        # A weaker level is for people, who would soon learn its mistakes if they never varied.
        seed = self._seed if level < FULL_STRENGTH else 0
        job = Job(_GAME, start, moves, limits, level, seed, candidates=only, threads=threads)
        self._budget, self._may_answer = control_for(job), threading.Event()
        if not flags:
            self._may_answer.set()
        self._search = threading.Thread(target=self._think, args=(job,), daemon=True)
        self._search.start()

    def _think(self, job: Job) -> None:
        try:
            thought = self._engine.search(job, self._report, self._budget)
        except JobFailed as failure:
            self._say(f"info string {failure}")
            answer = "0000"
        else:
            self._report(thought)
            answer = " ponder ".join(thought.pv[:2])
        self._may_answer.wait()  # An infinite search never answers unasked.
        self._say(f"bestmove {answer}")

    def _ponder_hit(self, _: list[str]) -> None:
        self._may_answer.set()
        if self._seconds_after_ponderhit is not None:
            self._is_endless = False
            self._budget.end_within(self._seconds_after_ponderhit)

    def _stop(self) -> None:
        self._is_endless = True
        self._finish_search()

    def _finish_search(self) -> None:
        """A search that has a limit is let finish, so that piped commands get whole answers."""
        if self._search:
            if self._is_endless:
                self._budget.stop()
            self._may_answer.set()
            self._search.join()
            self._search = None

    def _report(self, thought: SearchResult) -> None:
        score = f"cp {thought.score}"
        if thought.win_in:
            score = (
                f"mate {(thought.win_in + 1) // 2 if thought.win_in > 0 else thought.win_in // 2}"
            )
        self._say(
            f"info depth {thought.depth} score {score} nodes {thought.nodes} "
            f"nps {round(thought.nodes / max(thought.seconds, 1e-6))} "
            f"time {round(1000 * thought.seconds)} pv {' '.join(thought.pv)}"
        )

    def _say(self, line: str) -> None:
        with self._writing:
            self._write(printable(line))


def _playable(start: str | None, moves: list[str]) -> tuple[str | None, tuple[str, ...]]:
    """A GUI may play on past a draw that was not claimed. Such a game is taken up afresh."""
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


def _read_go(words: list[str]) -> tuple[dict[str, int], set[str], tuple[str, ...]]:
    """Whatever it cannot read it skips, since a `go` must always be answered."""
    numbers: dict[str, int] = {}
    only: list[str] = []
    keyword = ""
    for word in words:
        if word in (*_NUMBERED_LIMITS, *_FLAGS, "searchmoves"):
            keyword = word
        elif keyword == "searchmoves":
            only.append(word)
        elif keyword in _NUMBERED_LIMITS and word.removeprefix("-").isdecimal():
            numbers[keyword] = max(0, int(word[:15]))
    return numbers, _FLAGS.intersection(words), tuple(only)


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
