"""The tokens and the header that Gambit's .efg and .nfg files share."""

import re
from pathlib import Path
from typing import NoReturn

from plyhall_games.core.errors import quoted
from plyhall_games.core.text_files import BadFile
from plyhall_games.trees.exact_numbers import Exact, parse_number
from plyhall_games.trees.labels import MAX_COMMENT_LENGTH, MAX_TITLE_LENGTH, distinct_labels, tidy

_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[{}"]|[^\s{},"]+', re.DOTALL)
_ESCAPE = re.compile(r'\\(["\\])')


class Tokens:
    """A stream of tokens. `next` is the one that has not been taken, and is empty at the end."""

    def __init__(self, text: str, source: Path) -> None:
        self._text, self._source = text, source
        self._matches = _TOKEN.finditer(text)
        self._offset = self._counted_to = 0
        self._line = 1
        self.next = ""
        self.take()

    def take(self) -> str:
        taken, match = self.next, next(self._matches, None)
        self.next, self._offset = (match[0], match.start()) if match else ("", self._offset)
        if self.next == '"':
            self.fail("a quotation mark is never closed")
        return taken

    def line(self) -> int:
        self._line += self._text.count("\n", self._counted_to, self._offset)
        self._counted_to = self._offset
        return self._line

    def fail(self, cause: str, line: int | None = None) -> NoReturn:
        raise BadFile(self._source, line or self.line(), cause)

    def expected(self, wanted: str) -> NoReturn:
        found = f"found {quoted(self.next)}" if self.next else "the file ends"
        self.fail(f"expected {wanted}, but {found}")

    def one_of(self, words: tuple[str, ...], wanted: str) -> str:
        if self.next.lower() not in words:
            self.expected(wanted)
        return self.take().lower()

    def at_string(self) -> bool:
        return self.next.startswith('"')

    def string(self, wanted: str) -> str:
        if not self.at_string():
            self.expected(f"{wanted} in quotes")
        text = self.take()[1:-1]
        return _ESCAPE.sub(r"\1", text) if "\\" in text else text

    def whole_number(self, wanted: str) -> int:
        if not (self.next.isdecimal() and len(self.next) < 19):
            self.expected(wanted)
        return int(self.take())

    def number(self, wanted: str) -> Exact:
        try:
            number = parse_number(self.next)
        except ValueError:
            self.expected(wanted)
        self.take()
        return number

    def header(self, kind: str, version: str) -> tuple[str, tuple[str, ...]]:
        """The title and the players."""
        for words in ((kind.lower(),), (version,), ("r", "d")):
            self.one_of(words, f"the header {kind} {version} R")
        title = tidy(self.string("the title"), MAX_TITLE_LENGTH)
        return title, distinct_labels(self.names("the players", "a player's name"), "Player ")

    def names(self, all_wanted: str, one_wanted: str) -> tuple[str, ...]:
        """One string or more, in braces."""
        self.one_of(("{",), f"{{ and {all_wanted}")
        names = [self.string(one_wanted)]
        while self.next != "}":
            names.append(self.string(f"}} or {one_wanted}"))
        self.take()
        return tuple(names)

    def comment(self) -> str:
        return tidy(self.string("a comment"), MAX_COMMENT_LENGTH) if self.at_string() else ""

    def payoffs(self, count: int, line: int) -> tuple[Exact, ...]:
        """A payoff for each of `count` players, and the brace that closes them."""
        payoffs = []
        while self.next != "}":
            payoffs.append(self.number("} or a payoff"))
        self.take()
        if len(payoffs) != count:
            self.fail(f"each of {count} players needs a payoff; found {len(payoffs)}", line)
        return tuple(payoffs)
