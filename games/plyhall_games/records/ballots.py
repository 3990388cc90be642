"""Openings in a table, as checkers' three-move ballots come.

The first line names the columns, which tabs, commas or semicolons divide. `moves` is needed, and a
row whose `deck` is `barred` is not played.
"""

import csv
from collections.abc import Iterator
from pathlib import Path

from plyhall_games.records.text_files import BadFile, numbered_lines

_DIVIDERS = "\t,;"


def is_table(path: Path) -> bool:
    if path.suffix.lower() in (".tsv", ".csv"):
        return True
    # A pipe cannot be looked into and then read again.
    return path.is_file() and "moves" in next(_rows(path), (0, []))[1]


def read(path: Path) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each opening's line and moves. Raises `BadFile`."""
    rows = _rows(path)
    number, columns = next(rows, (None, []))
    if "moves" not in columns:
        raise BadFile(path, number, "its first line must name the columns, one of them moves")
    found = False
    for number, row in rows:
        cells = dict(zip(columns, row, strict=False))
        if not cells.get("moves"):
            raise BadFile(path, number, "this row has no moves; divide it as the first line is")
        if cells.get("deck", "").lower() != "barred":
            found = True
            yield number, tuple(cells["moves"].split())
    if not found:
        raise BadFile(path, None, "it holds no opening that may be played")


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """The first, which names the columns, is given in lower case."""
    divider = None
    # Not `content_lines`, whose trimming would shift a row that begins with an empty cell.
    for number, line in numbered_lines(path):
        if not line.strip(f' "{_DIVIDERS}') or line.lstrip().startswith("#"):
            continue
        if divider is None:
            divider, line = max(_DIVIDERS, key=line.count), line.lower()
        # The csv module refuses a longer field, and a file of games may be all on one line.
        (row,) = csv.reader([line[: csv.field_size_limit()]], delimiter=divider)
        yield number, [cell.strip().strip('"') for cell in row]
