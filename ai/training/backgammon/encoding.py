"""Turns labelled boards into the large networks' inputs. train.py builds it."""

import cython
from cython import int as i32
from cython.cimports.libc.string import memset
from cython.cimports.plyhall_ai.games.backgammon.features import Features
from cython.cimports.plyhall_ai.games.backgammon.positional_features import ALL_INPUTS, encode_all
from cython.cimports.plyhall_games.builtin.backgammon.board import Board, in_contact, stake

INPUT_COUNT = ALL_INPUTS


def find_contact(rows: cython.uchar[:, ::1], found: cython.uchar[::1]) -> None:
    """Each row begins with a board."""
    index: i32
    for index in range(len(rows)):
        found[index] = in_contact(
            cython.cast(cython.pointer[Board], cython.address(rows[index, 0]))
        )


def encode(
    rows: cython.uchar[:, ::1], inputs: cython.float[:, ::1], is_ruled_out: cython.uchar[:, ::1]
) -> None:
    """Also marks the results that the rules no longer allow."""
    features = cython.declare(Features)
    index: i32
    each: i32
    for index in range(len(rows)):
        board = cython.cast(cython.pointer[Board], cython.address(rows[index, 0]))
        contact: cython.bint = encode_all(board, cython.address(features))
        dense: cython.p_float = cython.address(inputs[index, 0])
        memset(dense, 0, ALL_INPUTS * cython.sizeof(cython.float))
        for each in range(features.count):
            dense[features.rows[each]] = features.values[each]
        worst: i32 = 3 - stake(board.own, contact)
        best: i32 = 2 + stake(board.other, contact)
        for each in range(6):
            is_ruled_out[index, each] = not worst <= each <= best
