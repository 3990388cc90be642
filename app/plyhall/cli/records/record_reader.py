"""Reads a file of games or positions, for `replay` and `review`."""

import sys
from collections.abc import Iterator
from pathlib import Path

from plyhall_clients.errors import UserError
from plyhall_games.builtin.chess.formats import epd
from plyhall_games.core.text_files import BadFile, content_suffix
from plyhall_games.position_files import read_problems
from plyhall_games.record_formats import PlayedRecord, read_games
from plyhall_games.records.record import RECORD_FORMAT, Record
from plyhall_protocol.text import printable


class RecordReader:
    """Streams a file's games, each with its number. A bad one is reported and passed over."""

    def __init__(self, path: Path, first: int) -> None:
        self.faults: list[str] = []
        self.is_quiet = False
        self._path = path
        self._first = first

    def __iter__(self) -> Iterator[tuple[int, PlayedRecord]]:
        number = 0
        for number, item in enumerate(self._items(), start=1):
            if number < self._first:
                continue
            if isinstance(item, PlayedRecord):
                yield number, item
                continue
            self.faults.append(printable(str(item)))
            if not self.is_quiet:
                print(self.faults[-1], file=sys.stderr)
                del self.faults[:-1]  # A large file may have any number.
        if number < self._first:
            raise UserError(f"{self._path} holds only {number} games; lower --from")

    def _items(self) -> Iterator[PlayedRecord | BadFile]:
        if content_suffix(self._path) != ".epd":
            yield from read_games(self._path)
            return
        for item in read_problems(self._path, epd.GAME):
            if isinstance(item, BadFile):
                yield item
            else:
                record = Record(format=RECORD_FORMAT, game=epd.GAME, players=["?", "?"], moves=[])
                record.start, record.event = item.position, item.name
                yield PlayedRecord(item.line, record, [])
