"""The file format of a Go network: a header of 32 bytes, and then its layers in order.

A layer is a row of weights for each output, and then a bias for each. A convolution's row runs
through the 3x3 points and, within each, the input channels. Every number is a little-endian 16-bit
integer, in which `WEIGHT_ONE` stands for 1.
"""

import struct
import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

WEIGHT_ONE = 4096
INPUT_PLANES = 32
SHIPPED = Path(__file__).with_name("network.bin")

_MAGIC = b"plyhall go 1\n"
_HEADER = struct.Struct("<16sIHHQ")
_CHANNELS = (48, 96)  # The kernels work on 48 at a time.
_MAX_BLOCKS = 20


class Layer(NamedTuple):
    inputs: int
    outputs: int


class NetworkHeader(NamedTuple):
    """A network's shape, and how many positions it has been trained on."""

    blocks: int
    channels: int
    samples: int = 0

    @property
    def layers(self) -> list[Layer]:
        """The input, the residual blocks, and the head with its outputs by point and by board."""
        width = self.channels
        convolution, from_pool = Layer(9 * width, width), Layer(3 * width, width)
        layers = [Layer(9 * INPUT_PLANES, width)]
        for block in range(self.blocks):
            layers += [from_pool] * has_pooling(block) + [convolution, convolution]
        return [*layers, Layer(width, width), Layer(width, 3), from_pool, Layer(width, 3)]


class NetworkFile(NamedTuple):
    header: NetworkHeader
    weights: bytes

    def encode(self) -> bytes:
        return _HEADER.pack(_MAGIC, zlib.crc32(self.weights), *self.header) + self.weights


def has_pooling(block: int) -> bool:
    """Whether a block sees a summary of the whole board."""
    return block % 3 == 2


def decode_network(data: bytes) -> NetworkFile:
    """Checks the whole file. Raises `ValueError`."""
    if len(data) < _HEADER.size or not data.startswith(_MAGIC):
        raise ValueError("it is not a plyhall Go network")
    _, checksum, *fields = _HEADER.unpack_from(data)
    header, weights = NetworkHeader(*fields), data[_HEADER.size :]
    if header.channels not in _CHANNELS or header.blocks > _MAX_BLOCKS:
        raise ValueError(f"it must have 48 or 96 channels, and at most {_MAX_BLOCKS} blocks")
    count = sum((layer.inputs + 1) * layer.outputs for layer in header.layers)
    if len(weights) != 2 * count or zlib.crc32(weights) != checksum:
        raise ValueError("it is damaged or incomplete")
    return NetworkFile(header, weights)


@cache
def shipped_network() -> NetworkFile:
    return decode_network(SHIPPED.read_bytes())
