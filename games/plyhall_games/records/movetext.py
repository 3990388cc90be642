"""The tokeniser that PGN and PDN share: tags, moves with comments and variations, a result."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from plyhall_games.core.errors import quoted
from plyhall_games.core.text_files import Source, numbered_lines
from plyhall_games.core.typography import plain
from plyhall_games.records.record import Ply

MAX_PLIES = 20_000
MAX_TAGS = 1_000
RESULT = r"1/2\ ?[-:]\ ?1/2 | 1/2 | 0\.5-0\.5 | 1\ ?[-:]\ ?0 | 0\ ?[-:]\ ?1"
"""The results that both formats have, as part of a verbose pattern."""

_MAX_COMMENT_LINES = 1_000
_FORFEITS: dict[str, tuple[float, float]] = {
    **dict.fromkeys(("+/-", "+/--", "+--", "+-"), (1, 0)),
    **dict.fromkeys(("-/+", "--/+", "--+", "-+"), (0, 1)),
    **dict.fromkeys(("0-0", "-/-", "--/--", "---"), (0, 0)),
}
# Draughts players often give two points for a win.
_SCORES: dict[str, tuple[float, float]] = {
    **dict.fromkeys(("1-0", "2-0"), (1, 0)),
    **dict.fromkeys(("0-1", "0-2"), (0, 1)),
    **dict.fromkeys(("1/2-1/2", "1/2", "0.5-0.5", "1-1"), (0.5, 0.5)),
    **_FORFEITS,
}
_TAG = re.compile(r'\[([^"\\\[\]]{1,255}+)"((?:[^"\\]|\\.)*+)"\s*\]')
# A tag whose quotes are curly or not escaped. The standard's limit on length keeps matching linear.
_LOOSE_TAG = re.compile(r'\[([^"“”„\[\]]{1,255}+)["“”„](.{0,255}?)["“”]\s*\]')
_BROKEN_TAG = re.compile(r'\[\s*+(?:\w++\s*+"|FEN\b)')
_ESCAPE = re.compile(r'\\([\\"])')
_COMMAND = re.compile(r"\[%[^][]*\]|[{}]")
# Some programs write `\}` for a brace inside a comment; the real end then follows on that line.
_COMMENT_END = re.compile(r"\}(?:(?<!\\\})|(?![^{}]*\}))")
_CLOCK = re.compile(r"\[%(clk|emt)\s+(\d{1,4}):(\d\d?):(\d\d?(?:\.\d+)?)\s*\]")
_OVERTIME = re.compile(r"\[%overtime\s+(\d{1,4})\s*\]")
_EVALUATION = re.compile(r"\[%eval\s+(#)?([-+]?\d{1,4}(?:\.\d+)?)(?:,(\d{1,3}))?\s*\]")


class Dialect(NamedTuple):
    """What differs between PGN and PDN."""

    delimiters: re.Pattern[str]
    """Finds a bracket, the start of a remark that runs to the line's end, or a group `setup`."""
    tokens: re.Pattern[str]
    """Divides the text between those. All but its groups move, result and stray is skipped."""
    could_be_move: Callable[[str], object]
    allows_bare_tags: bool = False


@dataclass(slots=True)
class Word:
    """A move as the file writes it, or the FEN of a setup, with the comments after it."""

    line: int
    text: str
    is_setup: bool = False
    comments: list[str] = field(default_factory=list)


@dataclass
class GameText:
    """One game's tags and main line, before any move is checked."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)
    moves: list[Word] = field(default_factory=list)
    result: str | None = None
    fault: tuple[int, str] | None = None
    spelt_tags: dict[str, str] = field(default_factory=dict)
    """The same, with the names as the file spells them and not in lower case."""
    has_tags: bool = False
    """Also true if none of them could be read."""

    @property
    def result_tag(self) -> str:
        return _result_key(self.tags.get("result", "*"))

    def scores(self) -> list[float] | None:
        scores = _SCORES.get(_result_key(self.result or "*")) or _SCORES.get(self.result_tag)
        return list(scores) if scores else None


def _result_key(text: str) -> str:
    return plain(text).replace(" ", "").replace(":", "-").replace(",", ".")


class _Splitter:
    """Gathers each game's tags and main line. A game ends at its result, or at the next tags."""

    def __init__(self, dialect: Dialect) -> None:
        self.finished: list[GameText] = []
        self._dialect = dialect
        self._game: GameText | None = None
        self._open_comment: int | None = None
        self._open_variation = 0
        self._depth = 0

    def feed(self, number: int, line: str) -> None:
        if self._open_comment and line.startswith('[Event "'):
            self.finish()
        if line.startswith("%") and not self._open_comment:
            return
        index = 0
        while index < len(line):
            if self._open_comment:
                index = self._read_comment(line, index)
                continue
            found = self._dialect.delimiters.search(line, index)
            start = found.start() if found else len(line)
            if start > index and not self._depth:
                self._read_words(number, line[index:start])
            if not found:
                return
            if found[0] == "{":
                self._open_comment = number
                index = self._read_comment(line, found.end())
            elif tag := _TAG.match(line, start) or _LOOSE_TAG.match(line, start):
                self._read_tag(number, tag[1].strip(" \t:="), tag[2])
                index = tag.end()
            elif _BROKEN_TAG.match(line, start):
                self._read_tag(number, None, "")
                return
            else:
                index = self._read_delimiter(number, found)

    def finish(self) -> None:
        if self._open_comment:
            self._fail(self._open_comment, "this comment is never closed")
        elif self._depth:
            self._fail(self._open_variation, "this variation is never closed")
        elif self._game and self._game.result is None:
            self._end_without_result(self._game)
        game, is_cut_short = self._game, self._open_comment or self._depth
        self._game, self._open_comment, self._depth = None, None, 0
        if game and (is_cut_short or not self._is_title(game)):
            self.finished.append(game)

    def _end_without_result(self, game: GameText) -> None:
        if game.result_tag in _FORFEITS:
            # Only the tag tells a double forfeit from castling.
            if game.moves and game.moves[-1].text == game.result_tag:
                game.moves.pop()
        elif not game.moves and not self._dialect.allows_bare_tags:
            self._fail(game.line, "these tags have no moves or result after them")

    def _is_title(self, game: GameText) -> bool:
        """Whether it is only text above or between games: no tag, and nothing like a move."""
        could_be_move = self._dialect.could_be_move
        return not game.has_tags and not any(
            word.is_setup or could_be_move(word.text) for word in game.moves
        )

    def _read_comment(self, line: str, index: int) -> int:
        end = _COMMENT_END.search(line, index)
        if self._game and self._game.moves and not self._depth:
            comments = self._game.moves[-1].comments
            if len(comments) < _MAX_COMMENT_LINES:
                comments.append(line[index : end.start() if end else None])
        if end:
            self._open_comment = None
        return end.end() if end else len(line)

    def _read_tag(self, number: int, spelt: str | None, value: str) -> None:
        game, name = self._game, spelt and spelt.lower()
        if game and (game.moves or name in game.tags or not game.has_tags):
            self.finish()
        game = self._current(number)
        game.has_tags = True
        if name is None or spelt is None:
            self._fail(number, 'this tag is not written like [White "Ann"]')
        elif len(game.tags) == MAX_TAGS:
            self._fail(number, f"the game has over {MAX_TAGS:,} tags")
        else:
            game.tags[name] = _ESCAPE.sub(r"\1", value) if "\\" in value else value
            game.spelt_tags[spelt] = game.tags[name]

    def _read_delimiter(self, number: int, found: re.Match[str]) -> int:
        """Returns where in the line to go on."""
        match found[0]:
            case ";" | "%":
                return found.endpos
            case "(":
                self._open_variation = self._open_variation if self._depth else number
                self._depth += 1
            case ")" if self._depth:
                self._depth -= 1
            case _ if self._depth:
                pass
            case _ if found.lastgroup == "setup":
                self._add(Word(number, found["setup"], is_setup=True))
            case stray:
                self._fail(number, f"{quoted(stray)} does not belong here")
        return found.end()

    def _read_words(self, number: int, text: str) -> None:
        for token in self._dialect.tokens.finditer(plain(text).rstrip()):
            match token.lastgroup:
                case "move":
                    self._add(Word(number, token["move"]))
                case "result" if self._game:
                    self._game.result = token["result"]
                    self.finish()
                case "stray" if self._dialect.could_be_move(token[0]):
                    self._add(Word(number, token[0]))
                case "stray":
                    self._fail(number, f"{quoted(token[0])} does not belong here")

    def _add(self, word: Word) -> None:
        moves = (self._game or self._current(word.line)).moves
        if len(moves) < MAX_PLIES:
            moves.append(word)
        else:
            self._fail(word.line, f"the game has over {MAX_PLIES:,} moves")

    def _current(self, number: int) -> GameText:
        self._game = self._game or GameText(number)
        return self._game

    def _fail(self, number: int, cause: str) -> None:
        game = self._current(number)
        game.fault = game.fault or (number, cause)


def split_games(path: Source, dialect: Dialect) -> Iterator[GameText]:
    """Streams a file's games as text."""
    splitter = _Splitter(dialect)
    for number, line in numbered_lines(path):
        splitter.feed(number, line)
        yield from splitter.finished
        splitter.finished.clear()
    splitter.finish()
    yield from splitter.finished


def annotate(ply: Ply, word: Word, seat: int) -> None:
    """Takes the clocks, the evaluation and the words from a move's comment."""
    sign = -1 if seat else 1  # A file's scores are the first seat's; ours, the mover's.
    comment = " ".join(word.comments)
    ply.comment = " ".join(_COMMAND.sub(" ", comment).split()) or None
    for kind, hours, minutes, seconds in _CLOCK.findall(comment):
        total = 3600 * int(hours) + 60 * int(minutes) + float(seconds)
        ply.clock, ply.seconds = (total, ply.seconds) if kind == "clk" else (ply.clock, total)
    if overtime := _OVERTIME.search(comment):
        ply.overtime = int(overtime[1])
    if evaluation := _EVALUATION.search(comment):
        value = sign * float(evaluation[2])
        ply.depth = int(evaluation[3]) if evaluation[3] else None
        if not evaluation[1]:
            ply.score = round(100 * value)
        elif value:
            ply.win_in = int(2 * value) + (value > 0)
