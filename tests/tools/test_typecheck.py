"""The type check knows what .pxd files declare, and still finds mistakes in compiled modules."""

import os
import re
import shutil
import subprocess
import sys

from tests.support import needs
from tests.support.paths import CHECKOUT

BOARD_PXD = """
ctypedef unsigned long long Bits

cdef enum:
    SQUARES = 64

cdef struct Board:
    Bits pieces[2]
    int side

cdef extern from "bits.h" nogil:
    int count_bits(Bits bits) noexcept

cdef inline Bits occupied(const Board* board) noexcept nogil:
    return board.pieces[0] | board.pieces[1]
"""

SEARCH_PXD = """
from plyhall_demo.board cimport Board

cdef enum:
    MAX_DEPTH = 9

cdef class Search:
    cdef Board* boards
    cdef readonly long long nodes

    cdef int count(self, int ply) noexcept nogil
"""

SEARCH = """
import cython
from cython.cimports.libc.math import sqrt
from cython.cimports.plyhall_demo import board as rules
from cython.cimports.plyhall_demo.board import SQUARES, count_bits


class Search:
    def count(self, ply: cython.int) -> cython.int:
        board: cython.pointer[Board] = self.boards + min(ply, MAX_DEPTH)
        moves = cython.declare(cython.int[SQUARES])
        moves[0] = int(sqrt(self.nodes)) + self.boards[ply].pieces[board.side]
        return count_bits(rules.occupied(board))
"""

MISTAKES = """
import cython
from cython.cimports.libc.math import sqr  # attr-defined
from cython.cimports.plyhall_demo import board as rules
from cython.cimports.plyhall_demo.board import SQUARE  # attr-defined
from cython.cimports.plyhall_demo.search import Search


def run(search: Search, keys: cython.pointer[cython.ulonglong]) -> None:
    board = cython.declare(rules.Board)
    print(search.count(keys[0]), search.nodes, board.side)
    print(search.node)  # attr-defined
    print(search.boards[1].sides)  # attr-defined
    print(cython.address(board).piece)  # attr-defined
    print(MAX_DEPTH)  # name-defined
    search.counts(0)  # attr-defined
    search.nodes = "many"  # assignment
    rules.occupy(board)  # attr-defined
    rules.occupied(keys)  # arg-type
    rules.count_bits()  # call-arg
"""


def test_only_the_mistakes_are_reported_each_on_its_own_line(tmp_path):
    needs.module("mypy")
    files = {
        "games/plyhall_demo/__init__.py": "",
        "games/plyhall_demo/board.pxd": BOARD_PXD,
        "games/plyhall_demo/search.pxd": SEARCH_PXD,
        "games/plyhall_demo/search.py": SEARCH,
        "games/plyhall_demo/mistakes.py": MISTAKES,
        "ai/training/script.py": "print(undefined)\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    shutil.copy(CHECKOUT / "pyproject.toml", tmp_path)
    done = subprocess.run(
        [sys.executable, "-m", "tools.typecheck", "--package", "plyhall_demo"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(CHECKOUT)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1, done.stderr
    reported = re.findall(r"(\w+)\.py:(\d+): error: .*\[([\w-]+)\]$", done.stdout, re.MULTILINE)
    assert reported == [
        ("mistakes", str(number), line.partition("  # ")[2])
        for number, line in enumerate(MISTAKES.split("\n"), 1)
        if "  # " in line
    ], done.stdout + done.stderr
    assert "Undefined name `undefined`" in done.stdout
