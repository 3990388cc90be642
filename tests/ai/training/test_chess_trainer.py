"""The chess trainer, in a process of its own because it compiles modules and loads PyTorch."""

import importlib.util
import json
import os
import subprocess
import sys

import pytest

from plyhall_ai.games.chess.parameters import CHESS_PARAMETERS
from tests.support import needs
from tests.support.paths import CHECKOUT

SMALL = "ai/plyhall_ai/games/chess/nnue/small_network.bin"
AGREEMENT = f"""
import sys, torch
from pathlib import Path
from ai.training.chess.dense_loss import labels_of
from ai.training.chess.dense_teacher import DenseTeacher
from ai.training.chess.model import Model
from ai.training.chess.replay_buffer import as_tensor, labelled_samples
from ai.training.chess.trainer import Trainer, sparse_backward

torch.manual_seed(0)
samples = as_tensor(labelled_samples(Path(sys.argv[1]), 1, 12_000))[::20].contiguous()
relabelled = samples * torch.tensor([1, 1, 1, 0])
DenseTeacher(Path(sys.argv[1]).read_bytes(), torch.device("cpu")).label(relabelled)
assert labels_of(samples).any() and relabelled.equal(samples)
model = Model(512, Path("{SMALL}"))
with torch.no_grad():
    model.bucket_features += 0.003 * torch.randn_like(model.bucket_features)
sparse = sparse_backward(model, samples)
gradients = [each.grad.clone() for each in model.parameters()]
model.zero_grad()
dense = Trainer([model], torch.device("cpu")).dense_losses(samples, labels_of(samples))
dense.backward()
errors = [(a - b.grad).norm() / a.norm() for a, b in zip(gradients, model.parameters())]
print(sparse / len(samples), dense.item() / len(samples), max(errors).item())
"""


def python(*arguments, **variables):
    command = [sys.executable, *map(str, arguments)]
    environment = os.environ | variables
    return subprocess.check_output(command, cwd=CHECKOUT, env=environment, text=True)


@pytest.mark.timeout(600)
def test_both_gradients_agree_and_a_resumed_run_gives_a_network_that_plays(tmp_path):
    if not importlib.util.find_spec("torch"):
        needs.missing("PyTorch, from the training extra")
    export = "export_net teacher.nnue\nquit\n"
    subprocess.run([needs.program("stockfish")], input=export, cwd=tmp_path, text=True, check=True)
    teacher = tmp_path / "teacher.nnue"

    sparse, dense, gradient_error = map(float, python("-c", AGREEMENT, teacher).split())
    assert sparse == pytest.approx(dense, rel=1e-3)
    assert sparse < 0.012  # Random weights give about 0.07.
    assert gradient_error < 0.01

    def train(minutes):
        # With fewer samples, the held-out loss is that of a game or two, and may rise.
        sizes = "--widths 256 --batch 2048 --rate 0.006"
        sizes += " --samples-per-seed 100000 --first-fill 0.1 --buffer 0.3"
        command = ["-m", "ai.training.chess.train", tmp_path, "--teacher", teacher, *sizes.split()]
        lines = python(*command, "--processes", 1, "--minutes", minutes).splitlines()
        return [float(line.split()[-1]) for line in lines]

    first, resumed = train(0.25), train(0.001)
    assert first[-1] < first[0]
    assert resumed == first[-1:]
    network = str(tmp_path / "network256.bin")
    analyse = ["-m", "plyhall", "analyse", "chess", "--depth", 2]
    assert "Best move" in python(*analyse, PLYHALL_CHESS_NETWORK=network)
    # In a test of its own, it could compile the same modules at the same time.
    check_that_the_tuner_resumes_and_follows_the_winner(tmp_path)


def check_that_the_tuner_resumes_and_follows_the_winner(tmp_path):
    log = tmp_path / "spsa.jsonl"
    tune = ["-m", "ai.training.chess.tune_search", log, "--nodes", 300, "--rate", 0.25, "--pairs"]
    python(*tune, 1)
    printed = python(*tune, 3).splitlines()
    pairs = [json.loads(line) for line in log.read_text().splitlines()]
    assert len(pairs) == 3
    before = CHESS_PARAMETERS["lmr_base"]
    steps = sum(pair["signs"]["lmr_base"] * pair["result"] for pair in pairs)
    assert f"lmr_base: {before} to {before + 7 * steps:.1f}" in printed
