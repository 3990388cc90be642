"""The Go trainer, in a process of its own because it loads PyTorch."""

import importlib.util
import subprocess
import sys

import pytest

from plyhall_ai.games.go.network.network_file import SHIPPED, decode_network, shipped_network
from tests.support import needs
from tests.support.paths import CHECKOUT

# A teacher that counts stones stands in for KataGo.
LABEL_AND_COMPARE = """
import sys, numpy as np, torch
from pathlib import Path
from ai.training.go import label
from ai.training.go.batches import input_planes
from ai.training.go.model import Model
from ai.training.go.teacher import Opinion
from plyhall_ai.games.go.network.features import features_of
from plyhall_ai.games.go.network.network_file import shipped_network
from plyhall_ai.games.go.network.estimate import NetworkEstimate
from plyhall_games.catalog import load_game
from plyhall_games.core.game import state_after

def teacher(planes, global_inputs):
    stones = (planes[:, 1].float() - planes[:, 2].float()).flatten(1)
    policy = torch.zeros(len(stones), stones.shape[1] + 1)
    return Opinion(policy, stones, stones.sum(1).sigmoid(), stones.sum(1))

label.label_games(teacher, 7, 0).save(Path(sys.argv[1], "0.npz"))
model = Model.from_file(shipped_network())
for size in 7, 19:
    game = load_game(f"go:size={size},komi=0")
    state = state_after(game, None, "D4 C3 C4 D3 E3 E2".split())
    features = np.frombuffer(features_of(game.position(state), "E3", False), np.uint32)
    with torch.no_grad():
        expected = model(input_planes(features[None].copy()))
    ours = NetworkEstimate(game, state, "E3", symmetries=1).opinion
    priors = torch.tensor(list(ours.priors.values()))
    print((priors / priors.sum() - expected.policy[0].softmax(0)).abs().max().item())
    print((torch.tensor(ours.ownership) - expected.ownership_logit[0].tanh()).abs().max().item())
    print(abs(ours.lead - expected.margin.item()) / size)
"""

COMPARE_CONVOLUTIONS = """
import torch
from ai.training.go.winograd import Convolution

def direct(planes, weights):
    weights = weights.unflatten(1, (3, 3)).movedim(3, 1)
    return torch.nn.functional.conv2d(planes.movedim(3, 1), weights, padding=1).movedim(1, 3)

torch.manual_seed(0)
for boards, size, inputs in (1, 5, 32), (7, 9, 48), (2, 19, 96):
    given = torch.randn(boards, size, size, inputs), torch.randn(48, 9, inputs)
    gradient = torch.randn(boards, size, size, 48)
    ours, theirs = (
        torch.autograd.functional.vjp(each, given, gradient) for each in (Convolution.apply, direct)
    )
    for mine, right in zip((ours[0], *ours[1]), (theirs[0], *theirs[1])):
        print(((mine - right).abs().max() / right.abs().max()).item())
"""


@pytest.fixture(autouse=True)
def pytorch():
    if not importlib.util.find_spec("torch"):
        needs.missing("PyTorch, from the training extra")


def python(*arguments):
    return subprocess.check_output([sys.executable, *map(str, arguments)], cwd=CHECKOUT, text=True)


def test_the_winograd_convolution_and_its_gradients_agree_with_pytorch():
    errors = list(map(float, python("-c", COMPARE_CONVOLUTIONS).split()))
    assert len(errors) == 9
    assert max(errors) < 1e-4


@pytest.mark.timeout(600)
def test_compiled_inference_agrees_with_pytorch_and_a_run_goes_on_from_shipped_weights(tmp_path):
    errors = list(map(float, python("-c", LABEL_AND_COMPARE, tmp_path).split()))
    assert len(errors) == 6
    assert max(errors) < 0.03

    def train(minutes):
        flags = ["--start", SHIPPED, "--held-out", tmp_path, "--minutes", minutes]
        python("-m", "ai.training.go.train", tmp_path, tmp_path / "run", *flags)
        return decode_network((tmp_path / "run/network.bin").read_bytes())

    first = train(0.1)  # The first step may take a second, and is too small to change a weight.
    assert first.header.samples > shipped_network().header.samples
    assert first.weights != shipped_network().weights
    assert train(0.05) == first
