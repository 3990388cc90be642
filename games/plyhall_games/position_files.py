"""Files with a position on each line: test suites and opening books."""

from collections.abc import Iterator
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from plyhall_games.builtin.chess.formats import epd
from plyhall_games.catalog import canonical_spec, load_game
from plyhall_games.core.errors import GameError, InvalidPosition
from plyhall_games.core.game import AnyGame, state_after
from plyhall_games.core.spec import name_in, parse_options
from plyhall_games.core.text_files import BadFile, Source, content_lines, members, require_any
from plyhall_games.record_formats import RECORD_SUFFIXES, PlayedRecord, format_of_file, games_in
from plyhall_games.records import ballots
from plyhall_games.records.record import Record


class Problem(NamedTuple):
    """A test position, with its best moves and the moves to avoid."""

    line: int
    position: str
    name: str | None
    best: list[str]
    avoid: list[str]

    def is_solved_by(self, move: str) -> bool | None:
        """Whether the move is right, or `None` if the file gives no answer."""
        if not self.best and not self.avoid:
            return None
        return (move in self.best or not self.best) and move not in self.avoid


class BookLine(NamedTuple):
    """An opening: a starting position, if not the usual one, and the moves from it."""

    position: str | None
    moves: tuple[str, ...]


def read_problems(path: Path, spec: str) -> Iterator[Problem | BadFile]:
    """Streams the positions in a file or an archive. A bad one is given as its error."""
    files = map(_not_of_games, members(path, [epd.SUFFIX]))
    problems = (each for file in files for each in _problems_in(file, spec))
    return require_any(path, "positions", problems)


def read_book(path: Path, spec: str, plies: int | None = None) -> list[BookLine]:
    """Reads an opening book of games, of positions or of ballots.

    One fault refuses the whole book, so a match never stops half way. With `plies`, each game
    gives only its first so many, and a game that is over by then is left out.
    """
    files = members(path, [*RECORD_SUFFIXES, *ballots.SUFFIXES, epd.SUFFIX])
    openings = (
        each for file in files for each in _checked_openings(file, canonical_spec(spec), plies)
    )
    return list(require_any(path, "openings", openings))


def _not_of_games(path: Source) -> Source:
    if found := format_of_file(path):
        what = f"it holds games ({found.name.upper()}), not a position on each line"
        raise BadFile(path, None, f"{what}; to analyse games, use plyhall review")
    return path


def _problems_in(path: Source, spec: str) -> Iterator[Problem | BadFile]:
    game, lines = load_game(spec), content_lines(path)
    if game.facts.name == epd.GAME:  # A title may stand above the positions.
        lines = dropwhile(lambda numbered: not epd.could_be_position(numbered[1]), lines)
    for number, line in lines:
        try:
            yield _problem(game, number, line)
        except GameError as error:
            yield BadFile(path, number, str(error))


def _checked_openings(path: Source, spec: str, plies: int | None) -> Iterator[BookLine]:
    game = load_game(spec)
    for line, whole in _openings(path, spec):
        opening = BookLine(whole.position, whole.moves[:plies])
        try:
            if game.is_end(state_after(game, *opening)):
                if plies and opening.moves:
                    continue
                remedy = "; --book-plies N takes the opening of each game" * bool(opening.moves)
                raise InvalidPosition(f"the game is already over after this opening{remedy}")
        except GameError as error:
            raise BadFile(path, line, str(error)) from None
        yield opening


def _openings(path: Source, spec: str) -> Iterator[tuple[int, BookLine]]:
    if ballots.is_table(path):
        yield from ((line, BookLine(None, moves)) for line, moves in ballots.read(path))
        return
    items: Iterator[PlayedRecord | Problem | BadFile]
    if format_of_file(path):
        items = require_any(path, "games", games_in(path))
    else:
        items = require_any(path, "positions", _problems_in(path, spec))
    for item in items:
        if isinstance(item, BadFile):
            raise item
        if isinstance(item, Problem):
            yield item.line, BookLine(item.position, ())
        elif not _is_game_of(item.record, spec):
            raise BadFile(path, item.line, f"this is a game of {item.record.game}, not {spec}")
        else:
            moves = tuple(ply.move for ply in item.record.moves)
            yield item.line, BookLine(item.record.start, moves)


def _is_game_of(record: Record, spec: str) -> bool:
    """An option that the file does not state, such as komi, may have any value."""
    if name_in(record.game) != name_in(spec):
        return False
    facts = load_game(spec).facts
    own, wanted = parse_options(record.game, facts), parse_options(spec, facts)
    return all(own[key] == wanted[key] for key in wanted if key not in record.unstated)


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
        return epd.split(line, chess960=bool(game.start_positions()))
    try:
        game.parse_position(line)
    except InvalidPosition:
        return line.split()[0], {}  # What follows the position is a remark, such as its score.
    return line, {}
