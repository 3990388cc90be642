"""Chooses a record format by a file's name, or failing that by its first line."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from plyhall_games.chess import pgn_reading, pgn_writing
from plyhall_games.errors import GameError
from plyhall_games.records import jsonl
from plyhall_games.records.record import Record, Step, steps
from plyhall_games.records.text_files import BadFile, content_lines
from plyhall_games.registry import load_game


class Format(NamedTuple):
    name: str
    """Also the suffix of its files."""
    game: str | None
    """The one game that it can hold, if it cannot hold all."""
    opening_marks: tuple[str, ...]
    read: Callable[[Path], Iterator[tuple[int, Record | BadFile]]]
    write: Callable[[Record], str]

    def holds(self, game: str) -> bool:
        return self.game in (None, game)


class PlayedRecord(NamedTuple):
    line: int
    record: Record
    steps: list[Step]


# A game's own format comes before the general one.
FORMATS = (
    Format("pgn", pgn_reading.GAME, ("[", "1."), pgn_reading.read, pgn_writing.write),
    Format("jsonl", None, ('{"',), jsonl.read, jsonl.write),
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
    _, first = next(content_lines(path), (0, ""))
    return next((each for each in FORMATS if first.startswith(each.opening_marks)), None)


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
        seats = len(load_game(record.game).facts.seats)
        if len(record.players) != seats or len(record.scores or record.players) != seats:
            return BadFile(path, line, f"{record.game} needs {seats} players and scores")
        return PlayedRecord(line, record, list(steps(record)))
    except GameError as error:
        return BadFile(path, line, str(error))
