"""Feeds one parser spoilt samples, and gathers the distinct ways in which it fails."""

import random
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from plyhall_games.core.errors import GameError
from tests.fuzzing import mutation

_MAX_OFFSPRING = 200
_LONGEST_OFFSPRING = 2000


@dataclass(frozen=True)
class Target:
    name: str
    samples: Sequence[bytes]
    """Each of which the parser accepts."""
    read: Callable[[bytes], Any]
    """May raise nothing but `refusal`."""
    use: Callable[[Any], object] = repr
    """Does with what was read all that the product would. It may raise nothing."""
    refusal: type[Exception] | tuple[type[Exception], ...] = GameError
    mutate: Callable[[random.Random, bytes, Sequence[bytes]], bytes] = mutation.mutate

    def accepts(self, data: bytes) -> bool:
        try:
            parsed = self.read(data)
        except self.refusal as refusal:
            assert str(refusal), "a refusal must name its cause"
            return False
        self.use(parsed)
        return True


class Fault(NamedTuple):
    data: bytes
    trace: str


class Campaign:
    def __init__(self, target: Target, seed: int) -> None:
        self.target = target
        self.tried = self.accepted = 0
        self.faults: dict[object, Fault] = {}
        """The shortest input for each place that raised."""
        self._chooser = random.Random(f"{target.name} {seed}")
        self._offspring: list[bytes] = []

    def next_input(self) -> bytes:
        chooser, samples = self._chooser, self.target.samples
        parent = chooser.choice(chooser.choice((samples, self._offspring or samples)))
        return self.target.mutate(chooser, parent, samples)

    def attempt(self, data: bytes) -> None:
        self.tried += 1
        try:
            is_accepted = self.target.accepts(data)
        except Exception as error:
            last = traceback.extract_tb(error.__traceback__)[-1]
            place = type(error), last.filename, last.lineno
            if place not in self.faults or len(data) < len(self.faults[place].data):
                trace = "".join(traceback.format_exception(error, limit=-5))
                self.faults[place] = Fault(data, trace)
            return
        self.accepted += is_accepted
        # Breeding from what was accepted drifts toward inputs that are legal and strange.
        if is_accepted and len(data) <= _LONGEST_OFFSPRING:
            self._offspring = [data, *self._offspring[:_MAX_OFFSPRING]]


def as_text(data: bytes) -> str:
    """As Python reads a command line, so that bytes that are not UTF-8 are tried too."""
    return data.decode(errors="surrogateescape")


def encoded(*texts: str) -> list[bytes]:
    return [text.encode() for text in texts]
