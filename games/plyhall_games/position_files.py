"""Files with a position on each line: test suites and opening books."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from plyhall_games.builtin.chess.formats import epd
from plyhall_games.catalog import canonical_spec, load_game
from plyhall_games.core.errors import GameError, InvalidPosition
from plyhall_games.core.game import AnyGame, state_after
from plyhall_games.core.text_files import BadFile, content_lines
from plyhall_games.record_formats import format_of_file, read_games
from plyhall_games.records import ballots


class Problem(NamedTuple):
    line: int
    position: str
    name: str | None
    best: list[str]
    avoid: list[str]

    def is_solved_by(self, move: str) -> bool | None:
        """`None` if the file gives no answer."""
        if not self.best and not self.avoid:
            return None
        return (move in self.best or not self.best) and move not in self.avoid


class BookLine(NamedTuple):
    position: str | None
    moves: tuple[str, ...]


def read_problems(path: Path, spec: str) -> Iterator[Problem | BadFile]:
    game, found = load_game(spec), False
    for number, line in content_lines(path):
        found = True
        try:
            yield _problem(game, number, line)
        except GameError as error:
            yield BadFile(path, number, str(error))
    if not found:
        raise BadFile(path, None, "it holds no positions")


def read_book(path: Path, spec: str) -> list[BookLine]:
    """Games, positions or a table of ballots.

    One fault refuses the whole book, so a match never stops half way.
    """
    game, book = load_game(spec), []
    for line, opening in _book_lines(path, canonical_spec(spec)):
        try:
            if game.is_end(state_after(game, *opening)):
                raise InvalidPosition("the game is already over after this opening")
        except GameError as error:
            raise BadFile(path, line, str(error)) from None
        book.append(opening)
    return book


def _book_lines(path: Path, spec: str) -> Iterator[tuple[int, BookLine]]:
    if ballots.is_table(path):
        yield from ((line, BookLine(None, moves)) for line, moves in ballots.read(path))
        return
    for item in read_games(path) if format_of_file(path) else read_problems(path, spec):
        if isinstance(item, BadFile):
            raise item
        if isinstance(item, Problem):
            yield item.line, BookLine(item.position, ())
        elif item.record.game != spec:
            raise BadFile(path, item.line, f"this is a game of {item.record.game}, not {spec}")
        else:
            moves = tuple(ply.move for ply in item.record.moves)
            yield item.line, BookLine(item.record.start, moves)


def _problem(game: AnyGame, number: int, line: str) -> Problem:
    position, operations = _split(game, line)
    state = game.parse_position(position)
    best, avoid = (
        [game.move_text(state, game.parse_move(state, move)) for move in operations.get(code, ())]
        for code in ("bm", "am")
    )
    name = " ".join(operations.get("id", ())) or None
    return Problem(number, game.position_text(state) or position, name, best, avoid)


def _split(game: AnyGame, line: str) -> tuple[str, dict[str, list[str]]]:
    if game.facts.name == epd.GAME:
        return epd.split(line)
    try:
        game.parse_position(line)
    except InvalidPosition:
        return line.split()[0], {}  # What follows the position is a remark, such as its score.
    return line, {}
