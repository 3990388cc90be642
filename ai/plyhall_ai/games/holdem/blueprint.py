"""The blueprints: strategies that ai/training/holdem has trained, each for one table and depth."""

import functools
import math
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Final

import msgspec
import numpy as np

from plyhall_ai.games.holdem.betting import Betting
from plyhall_ai.games.holdem.card_abstraction import Bytes, bucket_table
from plyhall_ai.games.holdem.strategy import Strategy
from plyhall_games.builtin.holdem.hand import FLOP, PREFLOP
from plyhall_protocol.jobs.job import JobFailed

FOLDER: Final = Path(__file__).with_name("blueprints")
BIG_BLIND: Final = 100
_VALUE_STEPS = 64  # To a pot.


@dataclass(frozen=True)
class Blueprint:
    """A table at which every seat has `depth` big blinds."""

    seats: int
    depth: int

    @property
    def name(self) -> str:
        return f"{self.seats}-seats-{self.depth}bb"

    @property
    def root(self) -> Betting:
        return Betting.at_start(self.seats, self.depth * BIG_BLIND, BIG_BLIND)

    @property
    def last_street(self) -> int:
        """The last that is shipped. All four are trained."""
        return FLOP if self.seats == 2 else PREFLOP

    @functools.cached_property
    def buckets(self) -> Bytes:
        return bucket_table(32, 4, 48) if self.seats == 2 else bucket_table(12, 2, 16)

    @functools.cached_property
    def strategy(self) -> "StoredStrategy":
        path = FOLDER / f"{self.name}.bin"
        try:
            return msgspec.msgpack.decode(zlib.decompress(path.read_bytes()), type=StoredStrategy)
        except (OSError, zlib.error, msgspec.DecodeError) as error:
            raise JobFailed(f"{path} is missing or damaged; install plyhall again") from error

    def save(self, strategy: Strategy, folder: Path) -> Path:
        path = folder / f"{self.name}.bin"
        path.write_bytes(zlib.compress(msgspec.msgpack.encode(_stored(strategy)), level=9))
        return path


BLUEPRINTS: Final = (
    *(Blueprint(2, depth) for depth in (14, 25, 50, 100, 200)),
    *(Blueprint(6, depth) for depth in (16, 40, 100)),
)


class StoredStrategy(msgspec.Struct, array_like=True, frozen=True):
    """A `Strategy` with a byte for each probability, and two for each value."""

    moves: tuple[int, ...]
    probability_bytes: bytes
    value_bytes: bytes
    children: dict[int, "StoredStrategy"]

    @property
    def probabilities(self) -> np.ndarray:
        shares = np.frombuffer(self.probability_bytes, np.uint8).reshape(len(self.moves), -1)
        return np.asarray(shares / shares.sum(axis=0), np.float32)

    @property
    def values(self) -> np.ndarray:
        steps = np.frombuffer(self.value_bytes, "<i2").reshape(len(self.moves), -1)
        return np.asarray(steps / _VALUE_STEPS, np.float32)


def nearest_blueprint(seats: int, depth: float) -> Blueprint:
    """Three to five seats play the blueprint for six, as if its first seats had folded."""
    fitting = [each for each in BLUEPRINTS if (each.seats == 2) == (seats == 2)]
    return min(fitting, key=lambda each: abs(math.log(each.depth / depth)))


def _stored(strategy: Strategy) -> StoredStrategy:
    shares = np.rint(strategy.probabilities * 255).astype(np.uint8)
    steps = np.rint(strategy.values * _VALUE_STEPS).clip(-(2**15), 2**15 - 1).astype("<i2")
    children = {move: _stored(child) for move, child in strategy.children.items()}
    return StoredStrategy(strategy.moves, shares.tobytes(), steps.tobytes(), children)
