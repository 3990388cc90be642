"""Chooses a record format by a file's name, or failing that by its first lines."""

import importlib
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from plyhall_games.catalog import load_game
from plyhall_games.core.errors import GameError
from plyhall_games.core.text_files import BadFile, content_lines
from plyhall_games.records.record import Record, Step, steps

_LINES_LOOKED_AT = 20


class Format(NamedTuple):
    name: str
    """Also the suffix of its files."""
    game: str | None
    """The one game that it can hold, if it cannot hold all."""
    opening_marks: tuple[str, ...]
    reader: str
    """The module with its `read`. It is imported on first use, as some need a large library."""
    writer: str
    telltale: str = ""
    """A pattern in its first lines, where another format has the same opening marks."""

    def read(self, path: Path) -> Iterator[tuple[int, Record | BadFile]]:
        yield from importlib.import_module(f"plyhall_games.{self.reader}").read(path)

    def begin_file(self) -> Callable[[Record], str]:
        """Gives the text of each game in turn. A module's `Writer` remembers the earlier ones."""
        module = importlib.import_module(f"plyhall_games.{self.writer}")
        writer = module.Writer() if hasattr(module, "Writer") else module
        write: Callable[[Record], str] = writer.write
        return write

    def holds(self, game: str) -> bool:
        return self.game in (None, game.partition(":")[0])


class PlayedRecord(NamedTuple):
    line: int
    record: Record
    steps: list[Step]


# A game's own format comes before the general one.
FORMATS = (
    Format(
        "pgn",
        "chess",
        ("[", "1."),
        "builtin.chess.formats.pgn_reader",
        "builtin.chess.formats.pgn_writer",
    ),
    Format(
        "pdn",
        "checkers",
        ("[", "1."),
        "builtin.checkers.formats.pdn_reader",
        "builtin.checkers.formats.pdn_writer",
        telltale=r'(?i)\[GameType "\d|\[FEN "[BW]:|(^|[\]}]) *1\. *[1-9]\d?-[1-9]',
    ),
    Format("sgf", "go", ("(",), "builtin.go.formats.sgf_reader", "builtin.go.formats.sgf_writer"),
    Format(
        "mat",
        "backgammon",
        ("; [",),
        "builtin.backgammon.formats.mat_reader",
        "builtin.backgammon.formats.mat_writer",
    ),
    Format("jsonl", None, ('{"',), "records.jsonl", "records.jsonl"),
)


def format_named(name: str) -> Format | None:
    return next((each for each in FORMATS if each.name == name.lower().lstrip(".")), None)


def format_for_game(game: str) -> Format:
    return next(each for each in FORMATS if each.holds(game))


def format_of_file(path: Path) -> Format | None:
    if named := format_named(path.suffix):
        return named
    if not path.is_file():
        return None  # A pipe cannot be looked into and then read again.
    lines = [line for _, line in islice(content_lines(path), _LINES_LOOKED_AT)]
    fitting = [
        each
        for each in FORMATS
        if any(re.search(each.telltale, line) for line in lines)
        and lines[0].startswith(each.opening_marks)
    ]
    return max(fitting, key=lambda each: bool(each.telltale), default=None)


def read_games(path: Path) -> Iterator[PlayedRecord | BadFile]:
    """Streams a file's games. A bad one is given as its error, and the rest still load."""
    chosen = format_of_file(path)
    if chosen is None:
        next(content_lines(path), None)  # Raises the better complaint, if it cannot be read at all.
        names = " or ".join(f".{each.name}" for each in FORMATS)
        raise BadFile(path, None, f"it is not a file of games; give a {names} file")
    found = False
    for line, record in chosen.read(path):
        found = True
        yield record if isinstance(record, BadFile) else _played(path, line, record)
    if not found:
        raise BadFile(path, None, "it holds no games")


def _played(path: Path, line: int, record: Record) -> PlayedRecord | BadFile:
    try:
        _check_seats(record, len(load_game(record.game).facts.seats))
        return PlayedRecord(line, record, list(steps(record)))
    except GameError as error:
        return BadFile(path, line, str(error))


def _check_seats(record: Record, seats: int) -> None:
    by_seat = {"players": record.players, "scores": record.scores, "utilities": record.utilities}
    for name, values in by_seat.items():
        if values is not None and len(values) != seats:
            raise GameError(f"{record.game} needs {seats} {name}, not {len(values)}")
    for departure in record.departures:
        if not 0 <= departure.seat < seats:
            raise GameError(
                f"{record.game} has no seat {departure.seat} to leave; they count from 0"
            )
