"""Reads PGN tolerantly.

python-chess plays the moves, but its reader is not used: it ends a game at any blank line, skips
words that it does not know, and cannot say on which line a game went wrong.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import chess

from plyhall_games.chess import san
from plyhall_games.errors import InvalidMove, quoted
from plyhall_games.records.record import RECORD_FORMAT, Ply, Record
from plyhall_games.records.text_files import BadFile, numbered_lines

GAME = "chess"

_RESULTS: dict[str, list[float] | None] = {
    "1-0": [1, 0],
    "0-1": [0, 1],
    "1/2-1/2": [0.5, 0.5],
    "½-½": [0.5, 0.5],
    "*": None,
}
_VARIANTS = {"", "standard", "regular", "normal", "chess", "classical", "from position"}
_NULL_MOVES = {"--", "Z0", "0000"}
_TAG = re.compile(r'\s*\[\s*(\w+)\s*"((?:[^"\\]|\\.)*+)"\s*\]')
_CARELESS_TAG = re.compile(r'\s*\[\s*(\w+)\s*"(.*?)"\s*\]')  # Its quotes are not escaped.
_TOKEN = re.compile(
    r"""(?P<comment>\{) | (?P<remark>;.*) | (?P<open>\() | (?P<close>\))
      | (?P<result>1-0|0-1|1/2-1/2|½-½|\*)
      | (?P<noise>\d+\s*[.…]+ | [.…]+ | \$\d+ | e\.p\. | (?:RR|N|D|inf|ep|(?!0000)\d+)(?![\w-]))
      | (?P<move>--(?![-+]) | [^\W_][\w=:-]*[+\#]*)
      | (?P<mark>[^\w\s{}()\[\]]+?) | (?P<stray>\S)""",
    re.VERBOSE,
)
# Some programs write `\}` for a brace inside a comment; the real end then follows on that line.
_COMMENT_END = re.compile(r"(?<!\\)\}|\}(?![^{}]*\})")
_CLOCK = re.compile(r"\[%(clk|emt)\s+(\d{1,4}):(\d\d?):(\d\d?(?:\.\d+)?)\s*\]")
_EVALUATION = re.compile(r"\[%eval\s+(#)?([-+]?\d{1,4}(?:\.\d+)?)(?:,(\d{1,3}))?\s*\]")


@dataclass
class _Word:
    line: int
    text: str
    comment: str = ""


@dataclass
class _GameText:
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    moves: list[_Word] = field(default_factory=list)
    result: str | None = None
    fault: tuple[int, str] | None = None


class _Splitter:
    """Gathers each game's tags and main line. A game ends at its result, or at the next tags."""

    def __init__(self) -> None:
        self._game: _GameText | None = None
        self._open_comment: int | None = None
        self._open_variations: list[int] = []

    def feed(self, number: int, line: str) -> Iterator[_GameText]:
        if line.startswith('[Event "') and self._open_comment:
            yield from self.finish()
        if line.startswith("%") and not self._open_comment:
            return
        index = 0
        while index < len(line):
            if self._open_comment:
                index = self._read_comment(line, index)
            elif tag := _TAG.match(line, index) or _CARELESS_TAG.match(line, index):
                yield from self._read_tag(number, tag[1].lower(), tag[2])
                index = tag.end()
            elif token := _TOKEN.search(line, index):
                yield from self._read_token(number, token)
                index = token.end()
            else:
                return

    def finish(self) -> Iterator[_GameText]:
        if self._open_comment:
            self._fail(self._open_comment, "this comment is never closed")
        elif self._open_variations:
            self._fail(self._open_variations[0], "this variation is never closed")
        game, self._game, self._open_comment, self._open_variations = self._game, None, None, []
        if game:
            yield game

    def _read_comment(self, line: str, index: int) -> int:
        end = _COMMENT_END.search(line, index)
        if self._game and self._game.moves and not self._open_variations:
            self._game.moves[-1].comment += line[index : end.start() if end else None] + " "
        if end:
            self._open_comment = None
        return end.end() if end else len(line)

    def _read_tag(self, number: int, name: str, value: str) -> Iterator[_GameText]:
        if self._game and (self._game.moves or name in self._game.tags):
            yield from self.finish()
        self._current(number).tags[name] = re.sub(r'\\([\\"])', r"\1", value)

    def _read_token(self, number: int, token: re.Match[str]) -> Iterator[_GameText]:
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
                self._current(number).moves.append(_Word(number, token[0]))
            case "result" if self._game:
                self._game.result = token[0]
                yield from self.finish()
            case "close" | "stray":
                self._fail(number, f"{quoted(token[0])} does not belong here")

    def _current(self, number: int) -> _GameText:
        self._game = self._game or _GameText(number)
        return self._game

    def _fail(self, number: int, cause: str) -> None:
        game = self._current(number)
        game.fault = game.fault or (number, cause)


def read(path: Path) -> Iterator[tuple[int, Record | BadFile]]:
    splitter = _Splitter()
    for number, line in numbered_lines(path):
        for text in splitter.feed(number, line):
            yield text.line, _record(path, text)
    for text in splitter.finish():
        yield text.line, _record(path, text)


def _record(path: Path, text: _GameText) -> Record | BadFile:
    tags = text.tags
    if text.fault:
        return BadFile(path, *text.fault)
    if not text.moves and text.result is None:
        return BadFile(path, text.line, "these tags have no moves or result after them")
    if tags.get("variant", "").lower() not in _VARIANTS:
        return BadFile(path, text.line, f"the variant {quoted(tags['variant'])} is not played here")
    try:
        board = chess.Board(tags.get("fen", chess.STARTING_FEN))
    except ValueError as error:
        return BadFile(path, text.line, f"invalid FEN: {error}")
    start, plies = board.fen() if "fen" in tags else None, []
    for word in text.moves:
        try:
            move = chess.Move.null() if word.text in _NULL_MOVES else san.find(board, word.text)
        except InvalidMove as error:
            return BadFile(path, word.line, f"move {board.fullmove_number}: {error}")
        plies.append(_play(board, move, word))
    return Record(
        format=RECORD_FORMAT,
        game=GAME,
        players=[tags.get("white", "?"), tags.get("black", "?")],
        moves=plies,
        start=start,
        scores=_RESULTS.get(text.result or "*") or _RESULTS.get(tags.get("result", "*")),
        event=tags.get("event"),
        round=tags.get("round"),
    )


def _play(board: chess.Board, move: chess.Move, word: _Word) -> Ply:
    sign = 1 if board.turn == chess.WHITE else -1  # PGN scores are White's; ours, the mover's.
    ply = Ply(board.uci(move), label=word.text if move else "--")
    board.push(move)
    ply.position = board.fen()
    for kind, hours, minutes, seconds in _CLOCK.findall(word.comment):
        total = 3600 * int(hours) + 60 * int(minutes) + float(seconds)
        ply.clock, ply.seconds = (total, ply.seconds) if kind == "clk" else (ply.clock, total)
    if judged := _EVALUATION.search(word.comment):
        value, ply.depth = sign * float(judged[2]), int(judged[3]) if judged[3] else None
        if not judged[1]:
            ply.score = round(100 * value)
        elif value:
            ply.win_in = int(2 * value) + (value > 0)
    return ply
