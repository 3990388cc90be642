"""The chess network: its files, and its evaluations at every level of vector instructions."""

import json
import random
import subprocess
import sys
from functools import partial
from pathlib import Path

import chess
import numpy as np
import pytest

from plyhall_ai.core.simd import available_simd_names, simd_name_in_use
from plyhall_ai.engine.engine import Engine
from plyhall_ai.games.chess.nnue import network_file
from plyhall_ai.games.chess.nnue.accumulators import Accumulators
from plyhall_ai.games.chess.nnue.network import (
    MAIN_NETWORK_FILE,
    SMALL_NETWORK_FILE,
    Network,
    main_network,
)
from plyhall_ai.games.chess.nnue.network_file import NetworkHeader, encode_network
from plyhall_games.catalog import load_game
from plyhall_protocol.jobs.job import Job, JobFailed, SearchLimits
from tests.support import needs
from tests.support.kernels import on_x86_linux, run_driver

GAME = load_game("chess")
ROOT = Path(__file__).parents[3]
STARTS = [
    chess.STARTING_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "n1n5/PP4k1/8/3pP3/8/8/4Kppp/5N1N w - d6 0 1",
]


def position_of(fen):
    return GAME.position(GAME.parse_position(fen))


def write_network(path, header, weights):
    path.write_bytes(encode_network(header, weights.astype("<i2").tobytes()))
    return path


def random_network(path, width):
    rng = np.random.default_rng(width)
    header = NetworkHeader(width, 8, 255, 64, 40, bytes(rng.integers(3, size=64).tolist()))
    return write_network(path, header, rng.integers(-128, 129, header.weight_count, np.int16))


def uniform_network(path, width, output_weight):
    """Every hidden unit is 1.0, and the score is the sum of the output weights, over 64."""
    header = NetworkHeader(width, 8, 255, 64, 1, bytes(64))
    parts = [0, 255, output_weight, 0], [768 * width, width, 16 * width, 8]
    return write_network(path, header, np.repeat(*parts))


def reference_evaluation(path):
    header = network_file.read_header(memoryview(path.read_bytes()))
    weights = np.fromfile(path, "<i2", offset=network_file.HEADER_BYTES)
    rows, biases, outputs = np.split(weights[:-8].reshape(-1, header.width), [-17, -16])

    def hidden_layer(board, side):
        flip = 56 * (side == chess.BLACK) ^ 7 * (chess.square_file(board.king(side)) < 4)
        first = 768 * header.king_bucket_of[board.king(side) ^ flip]
        features = [
            first + 64 * (2 * (piece.piece_type - 1) + (piece.color != side)) + (square ^ flip)
            for square, piece in board.piece_map().items()
        ]
        return (rows[features].sum(axis=0, dtype=np.int64) + biases[0]).clip(0, header.hidden_one)

    def evaluate(board):
        hidden = np.concatenate([hidden_layer(board, s) for s in (board.turn, not board.turn)])
        bucket = (len(board.piece_map()) - 1) // 4
        total = hidden**2 @ outputs.reshape(8, -1)[bucket] * header.output_scale
        return int(total / (header.hidden_one**2 * header.output_one)) + weights[bucket - 8]

    return evaluate


def random_walk(board, position):
    """Makes and unmakes moves as a search does, and pauses at only some of the positions."""
    rng = random.Random(5)
    for _ in range(500):
        moves = position.legal_moves()
        if board.move_stack and (not moves or len(board.move_stack) > 120 or rng.random() < 0.4):
            board.pop()
            position.undo()
        else:
            position.play(board.push_uci(rng.choice(moves)).uci())
        if rng.random() < 0.5:
            yield


@pytest.mark.parametrize("network", [MAIN_NETWORK_FILE, SMALL_NETWORK_FILE, 768, 2048])
def test_every_level_gives_the_reference_s_numbers(network, tmp_path, monkeypatch):
    path = network if isinstance(network, Path) else random_network(tmp_path / "n.bin", network)
    reference, networks = reference_evaluation(path), []
    for name in available_simd_names():
        monkeypatch.setenv("PLYHALL_SIMD", name)
        assert simd_name_in_use() == name
        networks.append(Network(path))
    for fen in STARTS:
        board, position = chess.Board(fen), position_of(fen)
        levels = [Accumulators(network, position) for network in networks]
        for _ in random_walk(board, position):
            assert {level.score() for level in levels} == {reference(board)}, board.fen()


@pytest.mark.parametrize("output_weight", [-128, 128])
@pytest.mark.parametrize("simd", available_simd_names())
def test_the_widest_network_s_sum_does_not_overflow(simd, output_weight, tmp_path, monkeypatch):
    monkeypatch.setenv("PLYHALL_SIMD", simd)
    network = Network(uniform_network(tmp_path / "n.bin", 2048, output_weight))
    assert Accumulators(network, position_of(STARTS[0])).score() == 4096 * output_weight // 64


run_kernel_driver = partial(run_driver, "tests/ai/games/kernel_driver.c")


def test_the_kernels_are_right_when_clang_compiles_them(tmp_path):
    assert run_kernel_driver(tmp_path, "clang") == available_simd_names()


@on_x86_linux
def test_the_neon_kernel_is_right_under_qemu(tmp_path):
    qemu = [needs.program("qemu-aarch64")]
    ran = run_kernel_driver(tmp_path, "aarch64-linux-gnu-gcc", "-static", emulator=qemu)
    assert ran == ["scalar", "neon"]


@on_x86_linux
def test_the_avx512_kernel_is_right_with_emulated_intrinsics(tmp_path):
    if "avx2" not in available_simd_names():
        pytest.skip("the emulation runs on AVX2")
    if not Path("/usr/include/simde").exists():
        needs.missing("SIMDe is not installed")
    assert run_kernel_driver(tmp_path, "gcc", "-DEMULATE_AVX512", "-mavx2", "-Wno-psabi") == [
        "avx512"
    ]


@on_x86_linux
@pytest.mark.parametrize(
    ("processor", "best"), [("Nehalem", "sse2"), ("Haswell,-bmi2", "sse2"), ("Haswell", "avx2")]
)
def test_a_processor_is_offered_only_its_own_levels(processor, best, tmp_path):
    qemu = [needs.program("qemu-x86_64"), "-cpu", processor]
    assert run_kernel_driver(tmp_path, "gcc", "-O0", emulator=qemu)[-1] == best


def test_the_bench_names_the_level(shell):
    assert f"({simd_name_in_use()})" in shell.run("bench", "tictactoe").stdout
    assert (
        json.loads(shell.run("bench", "tictactoe", "--json").stdout)["simd"] == simd_name_in_use()
    )


@pytest.mark.parametrize("name", ["sse2" if "neon" in available_simd_names() else "neon", "fast"])
def test_a_level_that_the_processor_lacks_is_an_error(name, monkeypatch):
    monkeypatch.setenv("PLYHALL_SIMD", name)
    with pytest.raises(JobFailed, match=f"PLYHALL_SIMD is '{name}', but .* only scalar"):
        Network(SMALL_NETWORK_FILE)


def test_the_networks_are_within_their_sizes():
    assert MAIN_NETWORK_FILE.stat().st_size <= 16 * 10**6
    assert SMALL_NETWORK_FILE.stat().st_size <= 2 * 10**6


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda data: b"", "empty"),
        (lambda data: data[1:], "not a plyhall chess network"),
        (lambda data: data[:-2], "damaged"),
        (lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:], "damaged"),
    ],
)
def test_a_damaged_file_is_an_error(damage, reason, tmp_path):
    (tmp_path / "n.bin").write_bytes(damage(SMALL_NETWORK_FILE.read_bytes()))
    with pytest.raises(JobFailed, match=f"cannot load the chess network .*n.bin: .*{reason}"):
        Network(tmp_path / "n.bin")


@pytest.mark.parametrize(("width", "output_weight"), [(128, 1), (2304, 1), (256, 129), (256, -129)])
def test_a_network_that_the_kernels_cannot_compute_is_an_error(width, output_weight, tmp_path):
    with pytest.raises(JobFailed, match="outside the supported range"):
        Network(uniform_network(tmp_path / "n.bin", width, output_weight))


def test_a_variable_replaces_the_network_of_full_strength_only(tmp_path, monkeypatch):
    monkeypatch.setenv("PLYHALL_CHESS_NETWORK", str(tmp_path / "absent.bin"))
    main_network.cache_clear()
    assert Engine(1).search(Job("chess", limits=SearchLimits(depth=2), level=7)).move
    with pytest.raises(JobFailed, match=r"absent\.bin: No such file"):
        Engine(1).search(Job("chess", limits=SearchLimits(depth=2)))


SEARCH = """
from plyhall_ai.core.simd import simd_name_in_use
from plyhall_ai.engine.engine import Engine
from plyhall_protocol.jobs.job import Job, SearchLimits

print(simd_name_in_use(), Engine(1).search(Job("chess", limits=SearchLimits(depth=8))).nodes)
"""


def search_in_new_process(*emulator):
    """A module chooses between its builds when it is imported."""
    return subprocess.check_output([*emulator, sys.executable, "-c", SEARCH], text=True).split()


def test_every_level_searches_the_same_nodes(monkeypatch):
    _, nodes = search_in_new_process()
    for name in available_simd_names():
        monkeypatch.setenv("PLYHALL_SIMD", name)
        assert search_in_new_process() == [name, nodes]


@on_x86_linux
def test_a_processor_without_avx2_searches_the_same_nodes():
    _, nodes = search_in_new_process()
    assert search_in_new_process(needs.program("qemu-x86_64"), "-cpu", "Nehalem") == ["sse2", nodes]
