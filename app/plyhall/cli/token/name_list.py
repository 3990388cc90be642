"""Reads the names in a class list, whether it was typed or saved from a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from plyhall_games.core.text_files import BadFile, content_lines
from plyhall_protocol.text import NAME_RULE, is_name, name_key

# In order of preference, for a sheet that has both a full name and a login.
_HEADINGS = ("username", "login", "user", "player", "name", "names")
_MAX_HEADING_ROW = 5


def read_roster(path: Path) -> list[str]:
    """Reads and checks every name, before any token is made. Raises `BadFile`."""
    names: dict[str, str] = {}
    for number, name in _name_cells(path):
        if not is_name(name):
            raise BadFile(path, number, f"{name[:40]!r} cannot be a name, which is {NAME_RULE}")
        if name_key(name) in names:
            raise BadFile(path, number, f"{name} is listed twice")
        names[name_key(name)] = name
    if not names:
        raise BadFile(path, None, "it holds no names")
    return list(names.values())


def _name_cells(path: Path) -> Iterator[tuple[int, str]]:
    """Yields the column headed as the name, or else the first. Titles and totals are skipped."""
    rows = []
    for number, line in content_lines(path):
        # A comma comes last, as a sheet with semicolons does not quote "Smith, Ann".
        unquoted = re.sub(r'"[^"]*"', "", line)
        delimiter = next((each for each in "\t;" if each in unquoted), ",")
        cells = next(csv.reader([line[:10_000]], delimiter=delimiter))
        if any(cells := [cell.strip() for cell in cells]) and not line.lower().startswith("sep="):
            rows.append((number, cells))
    column = 0
    for index, (_, cells) in enumerate(rows[:_MAX_HEADING_ROW]):
        lowered = [cell.lower() for cell in cells]
        heading = next((each for each in _HEADINGS if each in lowered), None)
        # In a bare list, a `user` that comes after another name is one more name.
        if heading and (len(cells) > 1 or not any(is_name(row[0]) for _, row in rows[:index])):
            column, rows = lowered.index(heading), rows[index + 1 :]
            break
    if rows and len(last := rows[-1][1]) > 1 and last[0].lower() == "total":
        rows.pop()
    for number, cells in rows:
        yield number, cells[column].removeprefix("'") if column < len(cells) else ""
