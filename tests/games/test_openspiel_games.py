"""OpenSpiel's games, as `openspiel:game=NAME`."""

import random

import pytest

from plyhall_games.catalog import canonical_spec, known_games, load_game
from plyhall_games.checks.conformance import check_game
from plyhall_games.core.game import CHANCE
from plyhall_games.core.observations import observation_json, parse_observation
from plyhall_games.core.playouts import fast_playout
from plyhall_games.core.registry import FACTORIES, shared_instance
from plyhall_games.openspiel import factory
from tests.support import needs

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
        ("morpion_solitaire", "writes a move differently each time"),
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


SAMPLED = [
    "kuhn_poker",
    "leduc_poker(players=3)",
    "universal_poker",
    "hearts",
    "hearts(pass_cards=False)",
    "euchre",
    "euchre(allow_lone_defender=True,stick_the_dealer=False)",
    "oh_hell(num_tricks_fixed=4)",
    "oh_hell(players=4,num_suits=3,num_cards_per_suit=7)",
]


def decisions(game, rng, games):
    for _ in range(games):
        state = game.initial_state()
        while not game.is_end(state):
            if game.player(state) != CHANCE:
                yield state, game.player(state)
            state = game.successor(state, rng.choice(game.actions(state)))


def knowledge(game, state, seat):
    """OpenSpiel's text for euchre leaves out a seat's own discard."""
    own_moves = [each.action for each in state.raw.full_history() if each.player == seat]
    return game.observation(state, seat), own_moves


def with_cards_exchanged(game, state, rng):
    """The state if two cards had changed places, or `None` if its moves would then be illegal."""
    history = state.raw.history()
    one, other = rng.choice(history), rng.randrange(game.spiel.max_chance_outcomes())
    state = game.initial_state()
    for action in history:
        action = {one: other, other: one}.get(action, action)
        if action not in game.actions(state):
            return None
        state = game.successor(state, action)
    return state


@pytest.mark.parametrize("name", SAMPLED)
def test_the_example_in_an_observation_depends_only_on_what_the_seat_knows(name):
    """The states that look alike are made without the sampler, which might keep a secret."""
    game, rng, compared = load_game(f"openspiel:game={name}"), random.Random(3), 0
    for state, seat in decisions(game, rng, 3 if "hearts" in name else 10):
        known, text = knowledge(game, state, seat), observation_json(game, state, seat)
        for other in filter(None, (with_cards_exchanged(game, state, rng) for _ in range(4))):
            if game.player(other) == seat and knowledge(game, other, seat) == known:
                compared += other != state
                assert observation_json(game, other, seat) == text
    assert compared


@pytest.mark.parametrize("name", SAMPLED)
def test_a_sampled_state_looks_the_same_and_can_be_played_out(name):
    game, rng, differing = load_game(f"openspiel:game={name}"), random.Random(4), 0
    for state, seat in decisions(game, rng, 8):
        text = observation_json(game, state, seat)
        sample = game.sample_state(parse_observation(text), seat, rng)
        assert observation_json(game, sample, seat) == text
        assert game.is_end(fast_playout(game, sample, lambda _, legal, __: legal[0], 200)[0])
        differing += sample != state
    assert differing


def test_two_games_with_one_history_have_their_own_observations():
    games = [load_game(f"openspiel:game=oshi_zumo(coins={coins})") for coins in (5, 6)]
    assert len({observation_json(game, game.initial_state(), 0) for game in games}) == 2


def test_only_the_games_without_a_working_sampler_say_so():
    unsampled = ["bridge", "coin_game", "crazy_eights", "dou_dizhu", "skat", "spades"]
    sampled = ["hearts", "liars_dice", "goofspiel", "euchre", "oh_hell", "leduc_poker"]
    for name in (*unsampled, *sampled, "coin_game(rows=5,columns=5)"):
        assert load_game(f"openspiel:game={name}").facts.can_be_sampled == (name not in unsampled)
