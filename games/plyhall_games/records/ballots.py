"""Openings in a table, as checkers' three-move ballots come.

A line near the top names the columns, which tabs, commas or semicolons divide. `moves` is needed,
and a row whose `deck` is `barred` is not played.
"""

import csv
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from plyhall_games.core.text_files import BadFile, Source, content_suffix, numbered_lines

SUFFIXES = (".tsv", ".csv")

_DELIMITERS = "\t,;"
_MAX_HEADER_LINE = 10


class _Header(NamedTuple):
    line: int
    delimiter: str
    columns: list[str]


def is_table(path: Source) -> bool:
    if content_suffix(path) in SUFFIXES:
        return True
    # A pipe cannot be looked into and then read again.
    return path.is_file() and _find_header(numbered_lines(path)) is not None


def read(path: Source) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each opening's line and moves. Raises `BadFile`."""
    lines, found = numbered_lines(path), False
    if not (header := _find_header(lines)):
        raise BadFile(path, 1, "its first line must name the columns, one of them moves")
    reader = csv.reader((line for _, line in lines), delimiter=header.delimiter)
    try:
        for row in filter(_has_content, reader):
            number = header.line + reader.line_num
            cells = dict(zip(header.columns, map(str.strip, row), strict=False))
            if not cells.get("moves"):
                cause = f"this row has no moves; divide it as line {header.line}"
                raise BadFile(path, number, cause)
            if cells.get("deck", "").lower() != "barred":
                found = True
                yield number, tuple(cells["moves"].split())
    except csv.Error as error:
        raise BadFile(path, header.line + reader.line_num, str(error)) from None
    if not found:
        raise BadFile(path, None, "it holds no opening that may be played")


def _find_header(lines: Iterator[tuple[int, str]]) -> _Header | None:
    for number, line in islice(lines, _MAX_HEADER_LINE):
        delimiter = max(_DELIMITERS, key=line.count)
        columns = [name.strip(' "') for name in line.lower().split(delimiter)]
        if "moves" in columns:
            return _Header(number, delimiter, columns)
    return None


def _has_content(row: list[str]) -> bool:
    is_remark = len(row) == 1 and row[0].lstrip().startswith("#")
    return bool("".join(row).strip()) and not is_remark
