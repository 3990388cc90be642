"""Feeds one parser mutated samples, and gathers the distinct ways in which it fails."""

import random
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from plyhall_games.core.errors import GameError
from tests.fuzzing import mutation

_MAX_CORPUS_SIZE = 200
_MAX_CORPUS_INPUT_LENGTH = 2000


@dataclass(frozen=True)
class Target:
    """A parser to fuzz, with its samples."""

    name: str
    samples: Sequence[bytes]
    """Inputs that the parser accepts."""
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
    """One run of the fuzzer against one target."""

    def __init__(self, target: Target, seed: int) -> None:
        self.target = target
        self.tried = self.accepted = 0
        self.faults: dict[object, Fault] = {}
        """The shortest input for each place that raised."""
        self._rng = random.Random(f"{target.name} {seed}")
        self._corpus: list[bytes] = []

    def next_input(self) -> bytes:
        rng, samples = self._rng, self.target.samples
        parent = rng.choice(rng.choice((samples, self._corpus or samples)))
        return self.target.mutate(rng, parent, samples)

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
        # Mutating accepted inputs again leads to ones that are legal but unusual.
        if is_accepted and len(data) <= _MAX_CORPUS_INPUT_LENGTH:
            self._corpus = [data, *self._corpus[:_MAX_CORPUS_SIZE]]


def as_text(data: bytes) -> str:
    """Decodes as Python decodes a command line, so that invalid UTF-8 is tried too."""
    return data.decode(errors="surrogateescape")


def encoded(*texts: str) -> list[bytes]:
    return [text.encode() for text in texts]
