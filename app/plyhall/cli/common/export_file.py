"""Writes game records to a file or to standard output."""

import contextlib
import os
import sys
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import BinaryIO

from plyhall_clients.errors import UserError
from plyhall_games.record_formats import FORMATS, Format, format_for_game, format_named
from plyhall_games.records.record import Record


def format_for(path: Path | None, name: str | None, game: str | None) -> Format | None:
    """Chooses by `--format`, the suffix or the game. `None` leaves it to the first record."""
    chosen = format_named(name or (path.suffix if path else ""))
    if name and chosen is None:
        raise UserError(f"--format is one of {', '.join(each.name for each in FORMATS)}")
    if chosen and game and not chosen.holds(game):
        raise UserError(f"a {chosen.name} file holds only {chosen.game}; write .jsonl for {game}")
    return chosen or (format_for_game(game) if game else None)


async def write_records(
    records: AsyncIterator[Record], path: Path | None, chosen: Format | None
) -> int:
    """Writes the records, and returns how many there were."""
    count, write = 0, None
    with open_output(path) as output:
        async for record in records:
            chosen = chosen or format_for_game(record.game)
            if not chosen.holds(record.game):
                raise UserError(
                    f"table {record.table} is {record.game}, which a {chosen.name} file cannot "
                    f"hold; add --game {chosen.game}, or --format jsonl"
                )
            write = write or chosen.begin_file()
            output.write(write(record).encode())
            count += 1
    return count


@contextlib.contextmanager
def open_output(path: Path | None) -> Iterator[BinaryIO]:
    """Opens the destination. An existing file is replaced only once the new one is complete."""
    if path is None:
        yield sys.stdout.buffer
    elif path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
    else:
        path = path.resolve()
        temporary = path.with_name(f".{path.name}.{os.getpid()}.part")
        try:
            with temporary.open("wb") as file:
                yield file
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
