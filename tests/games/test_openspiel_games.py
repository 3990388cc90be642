"""OpenSpiel's games, as `openspiel:game=NAME`."""

import random

import pytest

from plyhall_games.catalog import canonical_spec, known_games, load_game
from plyhall_games.checks.conformance import check_game
from plyhall_games.core.game import CHANCE, state_after
from plyhall_games.core.observations import observation_json, parse_observation
from plyhall_games.core.registry import FACTORIES, shared_instance
from plyhall_games.openspiel import factory
from tests.support import needs
from tests.support.example_games import random_moves

pyspiel = needs.module("pyspiel")


@pytest.fixture(autouse=True)
def _forgotten_afterwards():
    """Or a later test's server would run OpenSpiel in its own process."""
    yield
    FACTORIES.pop(factory.NAME, None)
    shared_instance.cache_clear()


@pytest.mark.parametrize(
    "name",
    [
        "hex(num_rows=4,num_cols=3)",
        "pig(winscore=10)",
        "leduc_poker",
        "liars_dice(dice_sides=3)",
        "matrix_rps",
        "oshi_zumo(coins=5)",
        "oh_hell(num_tricks_fixed=2)",
    ],
)
def test_a_game_of_each_kind_keeps_the_rules_interface(name):
    spec = f"openspiel:game={name}"
    assert canonical_spec(spec) == spec
    assert check_game(load_game(spec), playouts=4) > 8
    assert factory.NAME not in [facts.name for facts in known_games()]


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("tarok", "tarok draws its chance outcomes unseen"),
        ("negotiation", "negotiation draws its chance outcomes unseen"),
        ("stones_and_gems", "stones_and_gems draws its chance outcomes unseen"),
        ("mfg_garnet", "mfg_garnet is a mean-field game"),
        ("hexx", "no game 'hexx'; try hex"),
        ("", "name a game"),
        ("hex(colour=3)", "Unknown parameter 'colour'"),
        ("misere", "misere needs parameters"),
        ("efg_game(filename=tree.efg)", "may not name a file"),
        ("misere(game=efg_game(filename=tree.efg))", "may not name a file"),
    ],
)
def test_what_cannot_be_played_is_refused_by_name(command, name, complaint):
    assert complaint in command.complaint("check", f"openspiel:game={name}")


def test_without_the_extra_the_remedy_is_named(command, monkeypatch):
    monkeypatch.setattr(factory, "find_spec", lambda _: None)
    assert "plyhall[openspiel]" in command.complaint("solve", "openspiel:game=hex")


def test_they_are_solved(command):
    assert command.solve("openspiel:game=kuhn_poker")["value"] == ["-1/18", "1/18"]
    assert command.solve("openspiel:game=hex(board_size=2)")["value"] == ["1", "-1"]
    assert command.solve("openspiel:game=matrix_pd")["value"] == ["1", "1"]


def test_the_example_in_an_observation_depends_only_on_what_the_seat_knows():
    from plyhall_games.openspiel.rules import RESAMPLED_GAMES

    rng = random.Random(3)
    for name in RESAMPLED_GAMES:
        game = load_game(f"openspiel:game={name}")
        plies = {"hearts": 75, "euchre": 30, "oh_hell": 8}.get(name, 1)
        state = state_after(game, None, random_moves(game, rng, plies))
        seat = game.player(state)
        text = observation_json(game, state, seat)
        alike = {game.sample_state(parse_observation(text), seat, rng) for _ in range(8)}
        assert len(alike) > 1 and seat != CHANCE, name
        assert {observation_json(game, each, seat) for each in alike} == {text}, name
