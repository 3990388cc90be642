"""The games of one review, such as those of a file, each with its kind of study."""

from collections.abc import Iterator

from plyhall_clients.review.poker_study import PokerStudy
from plyhall_clients.review.source import ReviewSource
from plyhall_clients.review.study import Study


def study_of(source: ReviewSource) -> Study:
    return PokerStudy(source) if source.outline.is_poker else Study(source)


class Studies:
    """`sources` must not be empty. It is read only as far as the user goes."""

    def __init__(self, sources: Iterator[ReviewSource]) -> None:
        self._unread, self._read, self._index = sources, [study_of(next(sources))], 0

    @property
    def current(self) -> Study:
        return self._read[self._index]

    def move(self, change: int) -> bool:
        """Goes to the next game or the one before, and returns whether there is one."""
        index = self._index + change
        if index == len(self._read) and (following := next(self._unread, None)):
            self._read.append(study_of(following))
        if exists := 0 <= index < len(self._read):
            self._index = index
        return exists
