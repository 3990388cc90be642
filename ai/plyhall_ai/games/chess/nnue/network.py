"""A network's weights, mapped read-only from its file so that all processes share one copy."""

from __future__ import annotations

import array
import contextlib
import functools
import mmap
import os
import sys
from pathlib import Path

import cython
from cython import p_short
from cython.cimports.cpython.memoryview import (  # type: ignore[import-untyped]
    PyMemoryView_GET_BUFFER,
)
from cython.cimports.plyhall_ai.core.simd import simd_level
from cython.cimports.plyhall_ai.games.chess.nnue.kernels import kernel_for

from plyhall_ai.games.chess.nnue.network_file import FEATURES, HEADER_BYTES, read_header
from plyhall_protocol.jobs.job import JobFailed

MAIN_NETWORK_FILE = Path(__file__).with_name("network.bin")
SMALL_NETWORK_FILE = Path(__file__).with_name("small_network.bin")


class Network:
    """The weights, and the kernel that computes with them. Threads can share one."""

    def __init__(self, path: Path) -> None:
        """Checks the file, which also brings in every page of it. Raises `JobFailed`."""
        try:
            file = _map_file(path)
            header = read_header(file)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            raise JobFailed(f"cannot load the chess network {path}: {reason}") from None
        self.weights = file[HEADER_BYTES:]
        if sys.byteorder == "big":
            swapped = array.array("h", bytes(self.weights))
            swapped.byteswap()
            self.weights = memoryview(swapped)
        self.width = header.width
        self.king_buckets = header.king_buckets
        self.king_bucket_of = list(header.king_bucket_of)
        self.hidden_one = header.hidden_one
        self.output_scale = header.output_scale
        self.output_divisor = header.hidden_one**2 * header.output_one
        self.rows = cython.cast(p_short, PyMemoryView_GET_BUFFER(self.weights).buf)
        row_count: cython.int = FEATURES * header.king_buckets
        layer_count: cython.int = 2 * header.output_buckets
        self.biases = self.rows + row_count * self.width
        self.outputs = self.biases + self.width
        self.output_biases = self.outputs + layer_count * self.width
        self.kernel = kernel_for(simd_level())


@functools.cache
def main_network() -> Network:
    """The network of full strength, which `PLYHALL_CHESS_NETWORK` can replace."""
    return Network(Path(os.environ.get("PLYHALL_CHESS_NETWORK") or MAIN_NETWORK_FILE))


@functools.cache
def small_network() -> Network:
    """The network of the lower levels, whose strength must not change with the main one."""
    return Network(SMALL_NETWORK_FILE)


def _map_file(path: Path) -> memoryview:
    with path.open("rb") as file:
        mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    with contextlib.suppress(AttributeError, OSError):  # Only some systems take this hint.
        mapping.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(mapping)
