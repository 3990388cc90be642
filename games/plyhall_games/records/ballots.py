"""Openings in a table, as checkers' three-move ballots come.

The first line names the columns, which tabs divide. `moves` is needed, and a row whose `deck` is
`barred` is not played.
"""

from collections.abc import Iterator
from pathlib import Path

from plyhall_games.records.text_files import BadFile, numbered_lines


def is_table(path: Path) -> bool:
    return path.suffix.lower() == ".tsv"


def read(path: Path) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each opening's line and moves. Raises `BadFile`."""
    rows = _rows(path)
    number, header = next(rows, (None, []))
    columns = [name.lower() for name in header]
    if "moves" not in columns:
        raise BadFile(path, number, "its first line must name the columns, one of them moves")
    found = False
    for number, row in rows:
        cells = dict(zip(columns, row, strict=False))
        if not cells.get("moves"):
            raise BadFile(path, number, "this row has no moves; tabs divide the columns")
        if cells.get("deck", "").lower() != "barred":
            found = True
            yield number, tuple(cells["moves"].split())
    if not found:
        raise BadFile(path, None, "it holds no opening that may be played")


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    # Not `content_lines`, whose trimming would shift a row that begins with an empty cell.
    for number, line in numbered_lines(path):
        if line.strip() and not line.lstrip().startswith("#"):
            yield number, [cell.strip().strip('"') for cell in line.split("\t")]
