"""The file format of a chess network: a header of 128 bytes, then the weights, ready to use.

The weights are little-endian 16-bit integers: for each king bucket a row for each of the 768
features; the biases; for each output bucket the weights of the mover's hidden layer and of the
opponent's; and each output bucket's bias, in centipawns.
"""

import struct
import zlib
from typing import NamedTuple

FEATURES = 768
"""Six kinds of piece, ours or theirs, on each square."""
_MAGIC = b"plyhall nnue 1\n"
_HEADER = struct.Struct("<16s6I24x64s")
HEADER_BYTES = _HEADER.size
_WIDTHS = range(256, 2048 + 1, 256)


class NetworkHeader(NamedTuple):
    """A network's shape and quantisation."""

    width: int
    """Hidden units for each perspective."""
    output_buckets: int
    hidden_one: int
    """The integer that stands for 1.0 in the hidden layer."""
    output_one: int
    """The same for an output weight."""
    output_scale: int
    """Centipawns in an output of 1.0."""
    king_bucket_of: bytes
    """By the square of the perspective's own king."""

    @property
    def king_buckets(self) -> int:
        return max(self.king_bucket_of) + 1

    @property
    def weight_count(self) -> int:
        rows = self.king_buckets * FEATURES + 1 + 2 * self.output_buckets
        return rows * self.width + self.output_buckets


def encode_network(header: NetworkHeader, weights: bytes) -> bytes:
    return _HEADER.pack(_MAGIC, zlib.crc32(weights), *header) + weights


def read_header(file: memoryview) -> NetworkHeader:
    """Checks the whole file. Raises `ValueError`."""
    if len(file) < HEADER_BYTES or file[: len(_MAGIC)] != _MAGIC:
        raise ValueError("it is not a plyhall chess network")
    _, checksum, *fields = _HEADER.unpack_from(file)
    header, weights = NetworkHeader(*fields), file[HEADER_BYTES:]
    if len(weights) != 2 * header.weight_count or zlib.crc32(weights) != checksum:
        raise ValueError("it is damaged or incomplete")
    if not _is_supported(header, weights):
        raise ValueError("its shape or its weights are outside the supported range")
    return header


def _is_supported(header: NetworkHeader, weights: memoryview) -> bool:
    """The limits within which no sum or product of an evaluation overflows."""
    if header.width not in _WIDTHS or header.output_buckets != 8:
        return False
    count = 2 * header.output_buckets * header.width
    outputs = struct.unpack_from(f"<{count}h", weights, -2 * (count + header.output_buckets))
    return (
        0 < header.hidden_one < 2**8
        and 0 < header.output_one < 2**16
        and header.output_scale < 2**16
        and header.hidden_one * max(map(abs, outputs)) < 2**15
    )
