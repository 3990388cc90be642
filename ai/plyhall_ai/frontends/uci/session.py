"""Our engine as a UCI engine, for any chess GUI or match runner."""

import copy
import os
import random
import threading
from collections.abc import Callable, Iterable

from plyhall_ai.core.control import SearchControl
from plyhall_ai.engine.engine import Engine, control_for
from plyhall_ai.frontends.uci import diagnostics
from plyhall_ai.frontends.uci.go import parse_go
from plyhall_ai.frontends.uci.move_search import MoveSearch
from plyhall_ai.frontends.uci.options import Options, declarations
from plyhall_ai.frontends.uci.position import NULL_MOVE, Root, parse_position
from plyhall_ai.games.chess.syzygy import Syzygy
from plyhall_protocol.jobs.job import Job, SearchLimits
from plyhall_protocol.text import printable
from plyhall_protocol.types import FULL_STRENGTH
from plyhall_protocol.version import VERSION


class UciSession:
    """A UCI session with one GUI.

    Commands are read on the caller's thread and searches run on another, so that `stop` and
    `isready` are answered at once.
    """

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self._writing = threading.Lock()
        self._options = Options()
        self._engine, self._seed = Engine(), random.getrandbits(31)
        self._syzygy: Syzygy | None = None
        self._root: Root | None = None
        self._search: threading.Thread | None = None
        self._control = SearchControl()
        self._may_answer = threading.Event()
        self._is_infinite = self._is_perft = False
        self._seconds_after_ponderhit: float | None = None

    def run(self, lines: Iterable[str]) -> None:
        commands: dict[str, Callable[[str], None]] = {
            "uci": self._identify,
            "isready": lambda _: self._send("readyok"),
            "ucinewgame": self._new_game,
            "setoption": self._set_option,
            "position": self._set_position,
            "go": self._go,
            "ponderhit": self._ponder_hit,
            "stop": lambda _: self._stop(),
            "bench": self._bench,
            "debug": lambda _: None,
        }
        self._set_position("startpos")
        # A first search loads the engine before any clock runs.
        self._engine.search(Job("chess", limits=SearchLimits(nodes=1)))
        for line in lines:
            text = line.lstrip("\ufeff")
            words = text.split()
            # The protocol says to skip unknown words, and to carry on with the rest of the line.
            start = next((i for i, word in enumerate(words) if word in (*commands, "quit")), None)
            if start is None:
                if words:
                    self._inform(f"unknown command {words[0][:40]}")
            elif words[start] == "quit":
                if self._is_perft:
                    break  # Scripts pipe `go perft` and `quit`, and expect the count.
                self._stop()
                return
            else:
                arguments = "".join(text.split(maxsplit=start + 1)[start + 1 :]).rstrip()
                try:
                    commands[words[start]](arguments)
                except (ValueError, MemoryError) as error:
                    self._inform(str(error))
        self._finish_search()

    def _identify(self, _: str) -> None:
        self._send(f"id name plyhall {VERSION}")
        self._send("id author the plyhall contributors")
        for declaration in declarations():
            self._send(declaration)
        self._send("uciok")

    def _new_game(self, _: str) -> None:
        self._finish_search()
        self._seed = random.getrandbits(31)
        self._engine.clear_table()

    def _set_option(self, arguments: str) -> None:
        options, was_chess960 = self._options, self._options.chess960
        match options.set(arguments):
            case "Hash":
                self._finish_search()
                self._engine = Engine(options.hash_megabytes)
            case "Clear Hash":
                self._finish_search()
                self._engine.clear_table()
            case "SyzygyPath":
                self._syzygy = None
                if folders := [each for each in options.syzygy_path.split(os.pathsep) if each]:
                    self._syzygy = Syzygy(folders, self._inform)
                    self._inform(f"found {self._syzygy.file_count} Syzygy files")
            case "UCI_Chess960" if options.chess960 != was_chess960:
                self._set_position("startpos")

    def _set_position(self, arguments: str) -> None:
        self._root = None  # After an error, `go` must not search the previous position.
        self._root = parse_position(arguments.split(), chess960=self._options.chess960)

    def _bench(self, _: str) -> None:
        self._finish_search()
        diagnostics.bench(self._send)

    def _go(self, arguments: str) -> None:
        self._finish_search()
        go, root, options = parse_go(arguments.split()), self._root, copy.copy(self._options)
        if root is None:
            self._send(f"bestmove {NULL_MOVE}")
            return
        self._is_perft = "perft" in go.numbers
        if self._is_perft:
            self._control, self._is_infinite = SearchControl(), False
            self._seconds_after_ponderhit = None
            depth = go.numbers["perft"]
            self._start(lambda: diagnostics.perft(root, depth, self._control, self._send))
            return
        limits = go.limits(root.fen().split()[1], options.overhead_milliseconds / 1000)
        self._seconds_after_ponderhit = limits.soft_seconds or limits.seconds
        if go.waits:
            limits = SearchLimits(depth=limits.depth, nodes=limits.nodes)
        self._is_infinite = go.waits or limits == SearchLimits()
        job = Job(
            root.spec,
            root.start,
            root.moves,
            limits,
            options.level,
            # A weaker level is for people, who would soon learn its mistakes if they never varied.
            seed=self._seed if options.level < FULL_STRENGTH or options.limit_strength else 0,
            candidates=go.searchmoves,
            threads=options.threads,
            multi_pv=options.multi_pv if options.multi_pv > 1 else None,
            elo=options.elo if options.limit_strength else None,
        )
        self._control, self._may_answer = control_for(job), threading.Event()
        if not go.waits:
            self._may_answer.set()
        search = MoveSearch(
            root, job, self._control, self._engine, self._syzygy, options, self._send
        )
        self._start(lambda: self._answer(search.best_move()))

    def _start(self, work: Callable[[], None]) -> None:
        self._search = threading.Thread(target=work, daemon=True)
        self._search.start()

    def _answer(self, best_move: str) -> None:
        self._may_answer.wait()  # An infinite search never answers unasked.
        self._send(f"bestmove {best_move}")

    def _ponder_hit(self, _: str) -> None:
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

    def _inform(self, text: str) -> None:
        self._send(f"info string {text}")

    def _send(self, line: str) -> None:
        with self._writing:
            self._write(printable(line))
