"""Chooses a record format by a file's name, or failing that by its first lines."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby, islice
from pathlib import Path
from typing import NamedTuple, TypeAlias

from plyhall_games.catalog import load_game
from plyhall_games.core.errors import GameError
from plyhall_games.core.game import state_after
from plyhall_games.core.text_files import (
    BadFile,
    Source,
    content_lines,
    content_suffix,
    members,
    require_any,
)
from plyhall_games.records import jsonl
from plyhall_games.records.deferred_steps import DeferredSteps
from plyhall_games.records.record import Record, Step, replay

_SNIFFED_LINES = 20
_OPENING_LINE = re.compile(r'(?:; )?\[\w+ +"|\(\s*;|\{"')  # It may come after a title.

Reader: TypeAlias = Callable[[Source], Iterator[tuple[int, Record | DeferredSteps | BadFile]]]
"""Gives each game with its first line. A plain `Record` has yet to be checked against the rules."""
Writer: TypeAlias = Callable[[Record], str]


class Format(NamedTuple):
    """A format of game records: how to recognise, read and write its files."""

    name: str
    """Also the suffix of its files."""
    game: str | None
    """The one game that it can hold, if it cannot hold all."""
    prefixes: tuple[str, ...]
    """Its files begin with one of these."""
    load: Callable[[], tuple[Reader, Writer]]
    """Imports the reader and a new writer on demand, as some need a large library."""
    signature: str = ""
    """A pattern in its first lines, where another format has the same prefixes."""
    holds_annotations: bool = True

    def read(self, path: Source) -> Iterator[tuple[int, Record | DeferredSteps | BadFile]]:
        return self.load()[0](path)

    def begin_file(self) -> Writer:
        """A writer for one file. It gives each game's text, which may depend on earlier games."""
        return self.load()[1]

    def holds(self, game: str) -> bool:
        return self.game in (None, game.partition(":")[0])


class PlayedRecord(NamedTuple):
    """A record that has been replayed, with the line on which it begins."""

    line: int
    record: Record
    steps: Sequence[Step]

    @property
    def first_state(self) -> Hashable:
        start: Hashable = state_after(load_game(self.record.game), self.record.start)
        return start

    @property
    def last_state(self) -> Hashable:
        if isinstance(self.steps, DeferredSteps):
            return self.steps.last_state
        return self.steps[-1].state if self.steps else self.first_state


def _pgn() -> tuple[Reader, Writer]:
    from plyhall_games.builtin.chess.formats import pgn_reader, pgn_writer

    return pgn_reader.read, pgn_writer.write


def _pdn() -> tuple[Reader, Writer]:
    from plyhall_games.builtin.checkers.formats import pdn_reader, pdn_writer

    return pdn_reader.read, pdn_writer.write


def _sgf() -> tuple[Reader, Writer]:
    from plyhall_games.builtin.backgammon.formats import sgf_reader as backgammon
    from plyhall_games.builtin.go.formats import sgf_reader as go
    from plyhall_games.builtin.go.formats import sgf_writer
    from plyhall_games.records.sgf import main_lines

    def read(path: Source) -> Iterator[tuple[int, Record | BadFile]]:
        runs = groupby(main_lines(path), lambda found: backgammon.is_backgammon(found[1]))
        for is_backgammon, games in runs:
            yield from (backgammon if is_backgammon else go).records(path, games)

    return read, sgf_writer.write


def _mat() -> tuple[Reader, Writer]:
    from plyhall_games.builtin.backgammon.formats import mat_reader, mat_writer

    return mat_reader.read, mat_writer.Writer().write


def _phh(*, is_single: bool) -> tuple[Reader, Writer]:
    from plyhall_games.builtin.holdem.formats import phh_reader, phh_writer

    return phh_reader.read, phh_writer.Writer(may_omit_heading=is_single).write


# A game's own format comes before the general one.
FORMATS = (
    Format("pgn", "chess", ("[", "1."), _pgn),
    Format(
        "pdn",
        "checkers",
        ("[", "1."),
        _pdn,
        r'(?i)\[GameType "\d|\[FEN "[BW]:|(^|[\]}]) *1\. *[1-9]\d?-[1-9]',
    ),
    Format("sgf", "go", ("(",), _sgf),
    Format("mat", "backgammon", ("; [",), _mat, holds_annotations=False),
    Format(
        "phhs",
        "holdem",
        ("",),
        partial(_phh, is_single=False),
        r"(?i)^variant *= *['\"]",
        holds_annotations=False,
    ),
    Format("phh", "holdem", (), partial(_phh, is_single=True), holds_annotations=False),
    Format("jsonl", None, ('{"',), lambda: (jsonl.read, jsonl.write)),
)
RECORD_SUFFIXES = tuple(f".{each.name}" for each in FORMATS)


def format_named(name: str) -> Format | None:
    return next((each for each in FORMATS if each.name == name.lower().lstrip(".")), None)


def format_for_game(game: str) -> Format:
    return next(each for each in FORMATS if each.holds(game))


def choose_format(game: str, name: str | None, *, annotated: bool = False) -> Format:
    """The named format, or else the first that suits the game. Raises `GameError`."""
    fit = [each for each in FORMATS if each.holds(game) and each.holds_annotations >= annotated]
    chosen = format_named(name) if name else fit[0]
    if chosen is None or chosen not in fit:
        suffixes = " or ".join(f".{each.name}" for each in fit)
        raise GameError(f"write a {'review' if annotated else 'game'} of {game} as {suffixes}")
    return chosen


def format_of_file(path: Source) -> Format | None:
    if named := format_named(content_suffix(path)):
        return named
    if not path.is_file():
        return None  # A pipe cannot be looked into and then read again.
    lines = [line for _, line in islice(content_lines(path), _SNIFFED_LINES)]
    first = next(filter(_OPENING_LINE.match, lines), lines[0] if lines else "")
    fitting = [
        each
        for each in FORMATS
        if any(re.search(each.signature, line) for line in lines)
        and first.startswith(each.prefixes)
    ]
    return max(fitting, key=lambda each: bool(each.signature), default=None)


def read_games(path: Path) -> Iterator[PlayedRecord | BadFile]:
    """Streams the games in a file or an archive. A bad one is given as its error."""
    return require_any(
        path, "games", chain.from_iterable(map(games_in, members(path, RECORD_SUFFIXES)))
    )


def games_in(path: Source) -> Iterator[PlayedRecord | BadFile]:
    """Streams the games in one file, which may have none."""
    chosen = format_of_file(path)
    if chosen is None:
        next(content_lines(path), None)  # If the file cannot be read, that is the better error.
        names = " or ".join(RECORD_SUFFIXES)
        raise BadFile(path, None, f"it is not a file of games; give a {names} file")
    for line, found in chosen.read(path):
        if isinstance(found, DeferredSteps):
            yield PlayedRecord(line, found.record, found)
        elif isinstance(found, BadFile):
            yield found
        else:
            played = _played(path, line, found)
            yield _respelt(played) if chosen.game is None else played


def steps(record: Record) -> list[Step]:
    """Replays a record under its game's rules. Raises `GameError`."""
    return list(replay(load_game(record.game), record))


def _played(path: Source, line: int, record: Record) -> PlayedRecord | BadFile:
    try:
        _check_seats(record, len(load_game(record.game).facts.seats))
        return PlayedRecord(line, record, steps(record))
    except GameError as error:
        return BadFile(path, line, str(error))


def _respelt(played: PlayedRecord | BadFile) -> PlayedRecord | BadFile:
    """Gives each move the game's own spelling, which the writers of other formats rely on."""
    if isinstance(played, PlayedRecord):
        game, state = load_game(played.record.game), played.first_state
        for ply, step in zip(played.record.moves, played.steps, strict=True):
            if ply.position is None:
                ply.move = game.move_text(state, game.parse_move(state, ply.move))
            state = step.state
    return played


def _check_seats(record: Record, seats: int) -> None:
    by_seat = {
        "accuracies": record.accuracy,
        "clocks": record.clocks,
        "players": record.players,
        "scores": record.scores,
        "utilities": record.utilities,
    }
    for name, values in by_seat.items():
        if values is not None and len(values) != seats:
            raise GameError(f"{record.game} needs {seats} {name}, not {len(values)}")
    if record.last_turn and not 0 <= record.last_turn.seat < seats:
        seat = record.last_turn.seat
        raise GameError(f"{record.game} has no seat {seat} for last_turn; they count from 0")
    for departure in record.departures:
        if not 0 <= departure.seat < seats:
            raise GameError(
                f"{record.game} has no seat {departure.seat} to leave; they count from 0"
            )
