"""The evaluation's weights, which ai/training/checkers/weights.py learns by self-play."""

import functools
import sys
import zlib
from array import array
from pathlib import Path

from plyhall_ai.games.checkers.features import WEIGHT_COUNT

WEIGHTS_FILE = Path(__file__).with_name("weights.bin")


@functools.cache
def read_weights(path: Path = WEIGHTS_FILE) -> bytes:
    """Signed 16-bit numbers, in this machine's byte order."""
    weights = array("h", zlib.decompress(path.read_bytes()))
    if len(weights) != WEIGHT_COUNT:
        raise ValueError(f"{path} holds {len(weights)} weights, not {WEIGHT_COUNT}")
    if sys.byteorder == "big":
        weights.byteswap()
    return weights.tobytes()
