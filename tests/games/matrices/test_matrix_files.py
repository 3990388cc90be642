"""The readers and writers of payoff matrices."""

import itertools
import random
from fractions import Fraction
from pathlib import Path

import pytest

from plyhall_games.core.text_files import BadFile
from plyhall_games.matrices.conversion import as_matrix, as_tree
from plyhall_games.matrices.csv_table import csv_text
from plyhall_games.matrices.loading import read_matrix
from plyhall_games.matrices.matrix import Matrix
from plyhall_games.matrices.nfg import nfg_text
from plyhall_games.trees.yaml_tree import parse_yaml_tree

PAYOFFS = ((3, 2), (0, 5), (5, -1), (1, Fraction(1, 2)))


@pytest.fixture
def read(tmp_path):
    def read(text, name="game.csv"):
        (tmp_path / name).write_bytes(text.encode())
        return read_matrix(tmp_path / name)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "[[(3,2),(0,5)],[(5,-1),(1,1/2)]]",
        '[[[3, 2], [0, 5]],\n [[5, -1], [1, "1/2"]]]',
        '"3,2","0,5"\n"5,-1","1,0.5"',
        "(3,2),(0,5)\n(5,-1),(1,.5)\n",
        "3 2,0 5\n5 -1,1 1/2",
        ",L,R\nU,(3, 2),(0, 5)\nD,(5, -1),(1, 0.5)",
        "\ufeffA title;;\r\n\r\n;L;R\r\nU;3,2;0,5\r\n;;\r\nD;5,-1;1,0.5\r\n",
        "\t10\t20\n10\t3,2\t0,5\n20\t5,-1\t1,0.5",
        "# A remark\n,#1,#2\n#1,3 2,0 5\n#2,5 -1,1 0.5",
        "L,R\n3 2,0 5\n5 -1,1 0.5",
        "U,3 2,0 5\nD,5 -1,1 0.5",
        "A,B,Payoff A,Payoff B\nU,L,3,2\nD,R,1,0.5\nD,L,5,-1\nU,R,0,5",
        'NFG 1 R "" { "A" "B" } { 2 2 } 3 2 5 -1 0 5 1 1/2',
        'nfg 1 d ""{"A" "B"} {{"U" "D"}{"L" "R"}}{{"" 1,.5} {"" 3,2} {"" 0 5} {"" 5 -1}} 2 4 3 1',
    ],
)
def test_every_spelling_gives_the_same_payoffs(read, text):
    matrix = read(text)
    assert (matrix.shape, matrix.payoffs) == ((2, 2), PAYOFFS)


def test_a_single_number_is_what_the_column_player_pays(read):
    matrix = read("Pennies\nAnn \\ Bob,heads,tails\nheads,1,-1\ntails,-1,2")
    assert (matrix.title, matrix.seats) == ("Pennies", ("Ann", "Bob"))
    assert matrix.names((1, 0)) == ("tails", "heads")
    assert matrix.payoffs == read("[[1,-1],[-1,2]]").payoffs == ((1, -1), (-1, 1), (-1, 1), (2, -2))


@pytest.mark.parametrize("shape", [(3,), (1, 1), (2, 3), (3, 1, 2), (2, 2, 2, 2)])
@pytest.mark.parametrize("write", [csv_text, nfg_text])
def test_what_is_written_reads_back(read, shape, write):
    rng, names = random.Random(1), ("=1+1", 'a "b", c', "7")
    payoffs = tuple(
        tuple(Fraction(rng.randint(-9, 9), rng.randint(1, 3)) for _ in shape)
        for _ in itertools.product(*map(range, shape))
    )
    seats = ("@Ann", "Bob", "Cy", "Di")[: len(shape)]
    matrix = Matrix("", seats, tuple(names[:count] for count in shape), payoffs)
    assert read(write(matrix)) == as_matrix(as_tree(matrix)) == matrix
    fields = csv_text(matrix).replace("\n", ",").split(",")
    assert not any(field.startswith(("=", "@")) for field in fields)


def test_a_pure_strategy_of_a_tree_has_a_move_for_each_set():
    tree = parse_yaml_tree("{a: {c: 1, d: {chance: [0, 1]}}, b: {e: 2, f: 3}}", Path("tree"))
    matrix = as_matrix(tree)
    assert matrix.strategies == (("a", "b"), ("c e", "c f", "d e", "d f"))
    assert [cell[0] for cell in matrix.payoffs] == [1, 1, 0.5, 0.5, 2, 3, 2, 3]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no payoffs"),
        ("[[1,2],[3]]", "Column has 1 strategies in one list and 2 in another"),
        ("[[1,2],[3,4]", "is missing at the end"),
        ("[[1,2)]", "closes nothing"),
        ("[[1,x]]", "'x' is not a number"),
        ("[[]]", "every player needs a strategy"),
        ("[[(1,2,3)]]", "a cell needs 2 payoffs, but one has 3"),
        ("[" * 99, "16 players"),
        ("1,2\n3", "game.csv:2: this row has 1 fields, but line 1 has 2"),
        ("1,2\n3,x", "game.csv:2: 'x' is no payoff"),
        ("1,5;2\n3;4", r"may be two payoffs or a decimal; write \(1, 5\) or 1.5"),
        ("1,5;2,5\n3,5;4,5", "may be two payoffs or a decimal"),
        ("0,5\t0,25\n0,75\t0,1", "may be two payoffs or a decimal"),
        (',L,R\nU,"0,5","0,25"\nD,"0,75","0,1"', "may be two payoffs or a decimal"),
        ("O.5,2\n3,4", "game.csv:1: 'O.5' is no payoff"),
        ("#DIV/0!,2\n3,4", "game.csv:1: '#DIV/0!' is no payoff"),
        ("n/a,2\n3,4", "game.csv:1: 'n/a' is no payoff"),
        ("(1.5),2\n3,4", "may mean a loss"),
        (",L,R\nU,1,2\nTotal,1,2", "totals would count as a strategy"),
        ("(1 5),2\n3,4", "some cells have two payoffs"),
        ("A,B,A payoff,B payoff\nU,L,1,1\nD,R,1,1", "no row gives the payoffs of 'U, R'"),
        ("A,A payoff\nU,1\nU,2", "comes twice"),
        ('NFG 1 R "" { "A" "B" } { 2 2 } 1 2 3', "expected a payoff, but the file ends"),
        ('NFG 1 R "" { "A" } { 1 } 1 2', "yet more follows"),
        ('NFG 1 R "" { "A" } { 1 } { { "" 1 } } 2', "there is no outcome 2"),
        ('NFG 1 R "" { "A" "B" } { 999 999 }', "250,000 cells at most"),
        ('NFG 1 R "" { "A" } { 99999999999 }', "1,000 strategies at most"),
    ],
)
def test_a_mistake_names_its_cause(read, text, cause):
    with pytest.raises(BadFile, match=cause):
        read(text)
