"""Payoff matrices: nested lists, CSV and Gambit's .nfg."""

from functools import partial

from plyhall_ai.solving.matrix_methods import solve_matrix
from plyhall_games.matrices.csv_table import csv_text
from plyhall_games.matrices.loading import read_matrix
from plyhall_games.matrices.nfg import nfg_text
from tests.fuzzing.campaign import Target, encoded
from tests.fuzzing.records import saved

_LISTS = ("[[0,-1,1/2],[1e1,0,-1]]", "[[[(1,2,3),(0,0,1)]],[[(2,1,0),(1,1,1)]]]")
_CSV = (
    'A title\nAnn \\ Bob,L,R\nU,"3,2",(0, 5)\nD,5 -1,1 1/2\n',
    "A;B;A payoff;B payoff\nU;L;3;2\nU;R;0;5\n",
)
_NFG = (
    'NFG 1 R "" { "A" "B" } { 2 2 } 3 2 5 -1 0 5 1 1/2',
    'NFG 1 R "T" { "A" "B" } { { "U" "D" } { "L" } } "Note" { { "x" 1, 0.5 } } 1 0',
)
_MAX_CELLS_SOLVED = 30


def targets():
    samples = {"txt": _LISTS, "csv": _CSV, "nfg": _NFG}
    return [
        Target(name, encoded(*each), partial(_read, name), _solve) for name, each in samples.items()
    ]


def _read(suffix, data):
    return read_matrix(saved(data, suffix))


def _solve(matrix):
    assert read_matrix(saved(nfg_text(matrix).encode(), "nfg")).payoffs == matrix.payoffs
    assert read_matrix(saved(csv_text(matrix).encode(), "csv")).payoffs == matrix.payoffs
    if len(matrix.payoffs) <= _MAX_CELLS_SOLVED:
        assert solve_matrix(matrix).equilibria
