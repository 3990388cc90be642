"""The tokeniser that PGN and PDN share: tags, moves with comments and variations, a result."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from plyhall_games.core.errors import quoted
from plyhall_games.core.text_files import Source, numbered_lines
from plyhall_games.records.record import Ply

_RESULTS: dict[str, list[float]] = {
    "1-0": [1, 0],
    "0-1": [0, 1],
    "1/2-1/2": [0.5, 0.5],
    "½-½": [0.5, 0.5],
    # Draughts players often give two points for a win.
    "2-0": [1, 0],
    "0-2": [0, 1],
    "1-1": [0.5, 0.5],
}
_TAG = re.compile(r'\s*\[\s*(\w+)\s*"((?:[^"\\]|\\.)*+)"\s*\]')
# A tag whose quotes are not escaped. The standard's limit on length keeps matching linear.
_UNESCAPED_TAG = re.compile(r'\s*\[\s*(\w+)\s*"(.{0,255}?)"\s*\]')
# Some programs write `\}` for a brace inside a comment; the real end then follows on that line.
_COMMENT_END = re.compile(r"(?<!\\)\}|\}(?![^{}]*\})")
_CLOCK = re.compile(r"\[%(clk|emt)\s+(\d{1,4}):(\d\d?):(\d\d?(?:\.\d+)?)\s*\]")
_EVALUATION = re.compile(r"\[%eval\s+(#)?([-+]?\d{1,4}(?:\.\d+)?)(?:,(\d{1,3}))?\s*\]")


@dataclass
class Word:
    """A move as the file writes it, with the comments after it."""

    line: int
    text: str
    comments: list[str] = field(default_factory=list)


@dataclass
class GameText:
    """One game's tags and main line, before any move is checked."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)
    moves: list[Word] = field(default_factory=list)
    result: str | None = None
    fault: tuple[int, str] | None = None

    def scores(self) -> list[float] | None:
        return _RESULTS.get(self.result or "*") or _RESULTS.get(self.tags.get("result", "*"))


class _Splitter:
    """Gathers each game's tags and main line. A game ends at its result, or at the next tags."""

    def __init__(self, tokens: re.Pattern[str]) -> None:
        self._tokens = tokens
        self._game: GameText | None = None
        self._open_comment: int | None = None
        self._open_variations: list[int] = []

    def feed(self, number: int, line: str) -> Iterator[GameText]:
        if line.startswith('[Event "') and self._open_comment:
            yield from self.finish()
        if line.startswith("%") and not self._open_comment:
            return
        index = 0
        while index < len(line):
            if self._open_comment:
                index = self._read_comment(line, index)
            elif tag := _TAG.match(line, index) or _UNESCAPED_TAG.match(line, index):
                yield from self._read_tag(number, tag[1].lower(), tag[2])
                index = tag.end()
            elif token := self._tokens.search(line, index):
                yield from self._read_token(number, token)
                index = token.end()
            else:
                return

    def finish(self) -> Iterator[GameText]:
        if self._open_comment:
            self._fail(self._open_comment, "this comment is never closed")
        elif self._open_variations:
            self._fail(self._open_variations[0], "this variation is never closed")
        elif self._game and not self._game.moves and self._game.result is None:
            self._fail(self._game.line, "these tags have no moves or result after them")
        game, self._game, self._open_comment, self._open_variations = self._game, None, None, []
        if game:
            yield game

    def _read_comment(self, line: str, index: int) -> int:
        end = _COMMENT_END.search(line, index)
        if self._game and self._game.moves and not self._open_variations:
            self._game.moves[-1].comments.append(line[index : end.start() if end else None])
        if end:
            self._open_comment = None
        return end.end() if end else len(line)

    def _read_tag(self, number: int, name: str, value: str) -> Iterator[GameText]:
        if self._game and (self._game.moves or name in self._game.tags):
            yield from self.finish()
        self._current(number).tags[name] = re.sub(r'\\([\\"])', r"\1", value)

    def _read_token(self, number: int, token: re.Match[str]) -> Iterator[GameText]:
        match token.lastgroup:
            case "comment":
                self._open_comment = number
            case "open":
                self._open_variations.append(number)
            case "close" if self._open_variations:
                self._open_variations.pop()
            case _ if self._open_variations:
                pass
            case "move":
                self._current(number).moves.append(Word(number, token[0]))
            case "result" if self._game:
                self._game.result = token[0]
                yield from self.finish()
            case "close" | "stray":
                self._fail(number, f"{quoted(token[0])} does not belong here")

    def _current(self, number: int) -> GameText:
        self._game = self._game or GameText(number)
        return self._game

    def _fail(self, number: int, cause: str) -> None:
        game = self._current(number)
        game.fault = game.fault or (number, cause)


def split_games(path: Source, tokens: re.Pattern[str]) -> Iterator[GameText]:
    """Streams a file's games as text.

    `tokens` has the groups comment, open, close, move, result and stray; others are skipped.
    """
    splitter = _Splitter(tokens)
    for number, line in numbered_lines(path):
        yield from splitter.feed(number, line)
    yield from splitter.finish()


def annotate(ply: Ply, word: Word, seat: int) -> None:
    """Takes the clocks and the evaluation from a move's comment."""
    sign = -1 if seat else 1  # A file's scores are the first seat's; ours, the mover's.
    comment = " ".join(word.comments)
    for kind, hours, minutes, seconds in _CLOCK.findall(comment):
        total = 3600 * int(hours) + 60 * int(minutes) + float(seconds)
        ply.clock, ply.seconds = (total, ply.seconds) if kind == "clk" else (ply.clock, total)
    if evaluation := _EVALUATION.search(comment):
        value = sign * float(evaluation[2])
        ply.depth = int(evaluation[3]) if evaluation[3] else None
        if not evaluation[1]:
            ply.score = round(100 * value)
        elif value:
            ply.win_in = int(2 * value) + (value > 0)
