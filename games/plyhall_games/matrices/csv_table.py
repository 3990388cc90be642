"""Reads and writes a matrix as CSV: a grid for two players, or else a row for each cell."""

import csv
import io
import itertools
import re
from pathlib import Path
from typing import NamedTuple, NoReturn

from plyhall_games.core.errors import quoted
from plyhall_games.core.text_files import BadFile
from plyhall_games.matrices.matrix import MAX_CELLS, Matrix, check_shape, default_seats, numbered
from plyhall_games.trees.exact_numbers import Exact, parse_number
from plyhall_games.trees.labels import MAX_TITLE_LENGTH, distinct_labels, tidy
from plyhall_games.trees.tree import Utilities

_DELIMITERS = "\t;|,"
_QUOTED_OR_BRACKETED = re.compile(
    r'"[^"]*"|(?<![^\s;|,])[(\[][^][()"\n]*[)\]](?= *(?:[\t;|,\n]|$))'
)
_BETWEEN_PAYOFFS = re.compile(r"\s*[,;]\s*|\s+")
_DECIMAL_COMMA = re.compile(r"[-+\N{MINUS SIGN}]?\d+,\d+")
_SPREADSHEET_ERROR = re.compile(r"#?N/A|#DIV/0!", re.IGNORECASE)
_PAYOFF_HEADING = re.compile("payoff|utility", re.IGNORECASE)
_MAX_LINES = 2 * MAX_CELLS


class _Row(NamedTuple):
    line: int
    fields: list[str]


def parse_csv(text: str, source: Path) -> Matrix:
    """Reads either layout, below any title. Raises `BadFile`."""
    return _Reader(text, source).read()


def csv_text(matrix: Matrix) -> str:
    if len(matrix.seats) == 2:
        rows = [[" \\ ".join(matrix.seats), *matrix.strategies[1]]]
        for row, name in enumerate(matrix.strategies[0]):
            columns = range(matrix.shape[1])
            rows.append([name, *(_cell_text(matrix, matrix[row, each]) for each in columns)])
    else:
        rows = [[*matrix.seats, *(f"{seat} payoff" for seat in matrix.seats)]]
        rows += [[*matrix.names(cell), *map(str, matrix[cell])] for cell in matrix.cells()]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _cell_text(matrix: Matrix, payoffs: Utilities) -> str:
    return str(payoffs[0]) if matrix.is_two_player_zero_sum else f"({payoffs[0]}, {payoffs[1]})"


def _inert(field: str) -> str:
    """Puts an apostrophe before what a spreadsheet would take for a formula or a date."""
    return field if re.fullmatch(r"-?\d+|[^\W\d].*|\(.*, .*\)", field) else f"'{field}"


def _numbers(field: str) -> Utilities:
    """The numbers in a cell, or none if it is a name."""
    try:
        return tuple(map(parse_number, _BETWEEN_PAYOFFS.split(field.strip("()[] "))))
    except ValueError:
        return ()


def _delimiter(lines: list[str]) -> str:
    """The first that splits most lines. A comma comes last, as it may also part two payoffs."""
    bare = [_QUOTED_OR_BRACKETED.sub("", line).strip(" ") for line in lines[-50:] if line.strip()]
    return next((each for each in _DELIMITERS if 2 * sum(each in x for x in bare) > len(bare)), ",")


class _Reader:
    def __init__(self, text: str, source: Path) -> None:
        self._source = source
        # A typed (3,3) is one cell, though it has no quotes.
        text = _QUOTED_OR_BRACKETED.sub(lambda found: '"' + found[0].strip('"') + '"', text)
        lines = text.split("\n", _MAX_LINES)
        if len(lines) > _MAX_LINES:
            self._fail(None, f"a matrix may have {MAX_CELLS:,} cells at most")
        self._title, self._rows = "", self._split(lines)
        self._take_title()

    def read(self) -> Matrix:
        rows = self._rows
        if not rows:
            self._fail(None, "it holds no payoffs")
        for row in rows:
            if len(row.fields) != len(rows[0].fields):
                widths = f"{len(row.fields)} fields, but line {rows[0].line} has"
                self._fail(row.line, f"this row has {widths} {len(rows[0].fields)}")
        players, is_odd = divmod(len(rows[0].fields), 2)
        if not is_odd and all(map(_PAYOFF_HEADING.search, rows[0].fields[players:])):
            return self._row_for_each_cell(players)
        if {rows[0].fields[-1].lower(), rows[-1].fields[0].lower()} & {"total", "sum"}:
            self._fail(None, "a row or column of totals would count as a strategy; remove it")
        return self._grid()

    def _split(self, lines: list[str]) -> list[_Row]:
        """The rows that hold something, without the empty columns around them."""
        ended = (line + "\n" for line in lines)
        reader, rows = csv.reader(ended, delimiter=_delimiter(lines), skipinitialspace=True), []
        try:
            for fields in reader:
                fields = [field.strip().removeprefix("'") for field in fields]
                while fields and not fields[-1]:
                    fields.pop()
                is_remark = len(fields) == 1 and fields[0].lower().startswith(("#", "sep=", "```"))
                if fields and not is_remark:
                    rows.append(_Row(reader.line_num, fields))
        except csv.Error as error:
            self._fail(reader.line_num, f"this is not CSV: {error}")
        margin = min((next(i for i, x in enumerate(row.fields) if x) for row in rows), default=0)
        return [_Row(line, fields[margin:]) for line, fields in rows]

    def _take_title(self) -> None:
        def is_text(row: _Row) -> bool:
            return len(row.fields) == 1 and not _numbers(row.fields[0])

        if above := list(itertools.takewhile(is_text, self._rows)):
            self._title = tidy(above[0].fields[0], MAX_TITLE_LENGTH)
            del self._rows[: len(above)]

    def _grid(self) -> Matrix:
        rows, (corner, *top) = self._rows, self._rows[0].fields
        names_above = bool(top) and not any(map(_numbers, top))
        names_beside = len(rows) > 1 and not any(_numbers(row.fields[0]) for row in rows[1:])
        is_payoff = _numbers(corner) or _SPREADSHEET_ERROR.fullmatch(corner)
        players = [] if is_payoff else list(map(str.strip, re.split(r"[\\/]", corner)))
        names_players = len(players) == 2 and all(players)
        others = [*top, *(row.fields[0] for row in rows[1:])]
        # Among numbers alone, a word is likelier a mistyped payoff than the corner of their names.
        if _numbers(corner) or (corner and not names_players and all(map(_numbers, others))):
            names_above = names_beside = False
        elif not corner or names_players or names_above == names_beside:
            names_above = names_beside = True
        body = [_Row(line, fields[names_beside:]) for line, fields in rows[names_above:]]
        shape = len(body), len(top) + 1 - names_beside
        self._check_shape(shape)
        beside = tuple(row.fields[0] for row in rows[names_above:])
        strategies = (
            distinct_labels(beside) if names_beside else numbered(shape[0]),
            distinct_labels(tuple(rows[0].fields[names_beside:]))
            if names_above
            else numbered(shape[1]),
        )
        seats = distinct_labels(tuple(players)) if names_players else default_seats(2)
        return Matrix(self._title, seats, strategies, self._grid_payoffs(body))

    def _grid_payoffs(self, body: list[_Row]) -> tuple[Utilities, ...]:
        fields = [(row.line, field) for row in body for field in row.fields]
        cells = [_numbers(field) for _, field in fields]
        for (line, field), cell in zip(fields, cells, strict=True):
            if len(cell) == 1 and field.startswith("("):
                self._fail(
                    line,
                    f"{quoted(field)} may mean a loss; write it without brackets, with its sign",
                )
            if len(cell) not in (1, 2):
                self._fail(
                    line, f"{quoted(field)} is no payoff such as -1.5, or pair such as (3, 0)"
                )
        pairs = [field for field, cell in zip(fields, cells, strict=True) if len(cell) == 2]
        are_mixed = 0 < len(pairs) < len(cells)
        may_be_decimals = all(_DECIMAL_COMMA.fullmatch(field) for _, field in pairs)
        if pairs and may_be_decimals:
            line, field = pairs[0]
            choice = f"({field.replace(',', ', ')}) or {field.replace(',', '.')}"
            self._fail(line, f"{quoted(field)} may be two payoffs or a decimal; write {choice}")
        if are_mixed:
            self._fail(pairs[0][0], "some cells have two payoffs and some one; give all the same")
        return tuple(cell if pairs else (cell[0], -cell[0]) for cell in cells)

    def _row_for_each_cell(self, players: int) -> Matrix:
        heading, *body = self._rows
        payoffs: dict[tuple[str, ...], Utilities] = {}
        for line, fields in body:
            if (cell := tuple(fields[:players])) in payoffs:
                self._fail(line, f"the cell {quoted(', '.join(cell))} comes twice")
            payoffs[cell] = tuple(self._number(line, field) for field in fields[players:])
        names = [tuple(dict.fromkeys(cell[seat] for cell in payoffs)) for seat in range(players)]
        self._check_shape(tuple(map(len, names)))
        for cell in itertools.product(*names):
            if cell not in payoffs:
                self._fail(None, f"no row gives the payoffs of {quoted(', '.join(cell))}")
        seats = distinct_labels(tuple(heading.fields[:players]), "Player ")
        in_order = tuple(payoffs[cell] for cell in itertools.product(*names))
        return Matrix(self._title, seats, tuple(map(distinct_labels, names)), in_order)

    def _number(self, line: int, field: str) -> Exact:
        try:
            return parse_number(field)
        except ValueError as error:
            self._fail(line, str(error))

    def _check_shape(self, shape: tuple[int, ...]) -> None:
        try:
            check_shape(shape)
        except ValueError as error:
            self._fail(None, str(error))

    def _fail(self, line: int | None, cause: str) -> NoReturn:
        raise BadFile(self._source, line, cause)
