from dataclasses import replace

import pytest

from plyhall_games.catalog import canonical_spec, known_games, load_game
from plyhall_games.checks.conformance import Nonconformance, check_game
from plyhall_games.core.errors import IllegalMove, InvalidPosition, UnknownGame
from plyhall_games.core.game import Game
from plyhall_games.core.registry import register
from tests.support.tiny_games import DiceRace, SecretCard, Sticks


@pytest.mark.parametrize("name", [facts.name for facts in known_games()])
def test_every_registered_game_conforms(name):
    assert check_game(load_game(name), playouts=5) > 5


@pytest.mark.parametrize(
    ("base", "fault", "complaint"),
    [
        (Sticks, {"initial_state": lambda self: [10, 0]}, "hashable"),
        (Sticks, {"utility": lambda self, state: (1, 1)}, "zero_sum"),
        (Sticks, {"utility": lambda self, state: (5, -5)}, "max_utility"),
        (Sticks, {"utility": lambda self, state: (1,)}, "each seat"),
        (Sticks, {"player": lambda self, state: 2}, "no seat"),
        (Sticks, {"is_end": lambda self, state: False}, "is empty"),
        (Sticks, {"move_text": lambda self, state, action: "take"}, "written alike"),
        (DiceRace, {"probabilities": lambda self, state: [0.5, 0.4]}, "share of 1"),
        (DiceRace, {"facts": replace(DiceRace.facts, chance=False)}, "chance=True"),
        (SecretCard, {"observation": lambda self, state, seat: ("?",) * len(state)}, "past"),
    ],
)
def test_the_suite_catches_a_faulty_game(base, fault, complaint):
    with pytest.raises(Nonconformance, match=complaint):
        check_game(type("Faulty", (base,), fault)())


def test_a_game_with_secrets_cannot_inherit_the_defaults_that_show_all():
    game = type("Careless", (SecretCard,), {"describe": Game.describe})()
    with pytest.raises(NotImplementedError, match="describe"):
        game.describe((), "king", 1)


def test_a_spec_sets_options_and_has_one_spelling():
    assert load_game("Sticks:count=5").initial_state() == (5, 0)
    assert canonical_spec(" STICKS:count=10") == "sticks"
    assert canonical_spec("sticks:count = 07") == "sticks:count=7"


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("chest", "no game is named 'chest'; try .*chess"),
        ("tictactoe:size=9", "no option 'size'; it has none"),
        ("chess:size=9", "no option 'size'; it has variant"),
        ("sticks:count=many", "count needs a value like 10"),
        ("sticks:count=0", "at least 1"),
        ("../games/evil.py", "no game is named"),
    ],
)
def test_a_bad_spec_names_its_fault(spec, cause):
    with pytest.raises(UnknownGame, match=cause):
        load_game(spec)


def test_a_name_is_registered_once():
    with pytest.raises(ValueError, match="already named"):
        register(type("Twin", (Sticks,), {}))


def test_default_notation():
    game = load_game("picks")
    assert game.parse_move(game.initial_state(), " LEFT ") == "left"
    with pytest.raises(IllegalMove, match="choose from left, right"):
        game.parse_move(game.initial_state(), "up")
    with pytest.raises(InvalidPosition, match="no notation"):
        game.parse_position("anything")


def test_a_forfeit_among_three_is_shared():
    game = load_game("dice-race")
    assert game.forfeit(game.initial_state(), 1, "left") == [1, -2, 1]
