"""Trees with hidden information and general sums, three players or imperfect recall."""

import itertools
import json
import random
from fractions import Fraction
from pathlib import Path

import pytest

from plyhall.runtime import user_games
from plyhall_ai.players.imperfect_info import move_probabilities
from plyhall_ai.search.imperfect_info.jobs import as_seen_by_mover
from plyhall_ai.solving import methods
from plyhall_ai.solving.general_sum import subgame_perfect
from plyhall_ai.solving.strategies.imperfect_recall import forgetful_best_response
from plyhall_ai.solving.strategies.strategy import expected_values, pure, uniform_strategy
from plyhall_games.trees.yaml_tree import parse_yaml_tree
from plyhall_protocol.jobs.job import Job
from tests.support import needs

BEER_OR_QUICHE = """
players: [Sender, Receiver]
tree:
  probabilities: [9/10, 1/10]
  chance:
    strong:
      beer: {set: beer, moves: {duel: (1, 0), leave: (3, 1)}}
      quiche: {set: quiche, moves: {duel: (0, 0), leave: (2, 1)}}
    weak:
      beer: {set: beer, moves: {duel: (0, 1), leave: (2, 0)}}
      quiche: {set: quiche, moves: {duel: (1, 1), leave: (3, 0)}}
"""
ENTRY = """
players: [Entrant, Incumbent]
tree:
  out: (0, 2)
  in:
    player: Entrant
    moves:
      fight: {player: Incumbent, set: entered, moves: {fight: (-3, -1), yield: (1, -2)}}
      yield: {player: Incumbent, set: entered, moves: {fight: (-2, -1), yield: (3, 1)}}
"""
DRIVER = "{set: x, max: {exit: 0, on: {set: x, max: {exit: 4, on: 1}}}}"


def tree_of(nested):
    return parse_yaml_tree(json.dumps(nested), Path("test"))


def random_tree(rng, players, forgets):
    """Each mover sees some of the moves before its own, and always its own unless it forgets."""
    movers = [*range(players), 0, 1]
    sees = [
        [rng.random() < 0.4 or (mover == earlier and not forgets) for earlier in movers[:ply]]
        for ply, mover in enumerate(movers)
    ]
    if not forgets:
        for ply in (players, players + 1):
            first = movers[ply]
            sees[ply][:first] = [a or b for a, b in zip(sees[ply], sees[first], strict=False)]

    def node(path):
        if len(path) == len(movers):
            return {"utility": [rng.randint(0, 9) for _ in range(players)]}
        seen = f"{len(path)} {list(itertools.compress(path, sees[len(path)]))}"
        moves = [node([*path, move]) for move in (0, 1)]
        return {"player": movers[len(path)] + 1, "set": seen, "moves": moves}

    return tree_of({"players": list("ABC")[:players], "tree": node([])})


def best_pure_value(tree, seat, strategy):
    own = [number for number, each in enumerate(tree.sets) if each.seat == seat]
    choices = itertools.product((pure(0, 2), pure(1, 2)), repeat=len(own))
    deviations = ({**strategy, **dict(zip(own, each, strict=True))} for each in choices)
    return max(expected_values(tree, each)[-1][seat] for each in deviations)


@pytest.mark.parametrize("players", [2, 3])
def test_no_pure_deviation_gains_in_random_games(players):
    for seed in range(6):
        tree = random_tree(random.Random(seed), players, forgets=False)
        solution = methods.solve(tree)
        assert solution.is_subgame_perfect and solution.regret < 1e-9
        for seat, value in enumerate(solution.value):
            if sum(each.seat == seat for each in tree.sets) <= 9:
                assert best_pure_value(tree, seat, solution.strategy) <= value + 1e-9


def test_a_forgetful_best_response_is_the_best_pure_strategy():
    for seed in range(8):
        tree = random_tree(random.Random(seed), 2, forgets=True)
        strategy = uniform_strategy(tree)
        response = forgetful_best_response(tree, 0, strategy)
        assert response.value == best_pure_value(tree, 0, strategy)
        assert response.value == expected_values(tree, strategy | response.strategy)[-1][0]


def test_the_absent_minded_driver_randomises(command):
    found = command.solve(DRIVER)
    assert (found["value"][0], found["regret"]) == ("4/3", 0)
    assert found["strategy"] == {"Max": {"x": {"exit": "1/3", "on": "2/3"}}}
    checked = command.solve(DRIVER, "--against", command.write("on.yaml", "Max: {x: on}"))
    assert checked["regret"] == pytest.approx(1 / 3) and not checked["equilibrium"]


def test_imperfect_recall_can_leave_no_equilibrium(command):
    """Kuhn's example in short: Max would have to correlate two moves, but forgets the first."""

    def second(first, guess):
        payoffs = [1 if first == move != guess else 0 if first == move else -9 for move in (0, 1)]
        return {"set": "second", "max": payoffs}

    def first(guess):
        return {"set": "first", "max": [second(move, guess) for move in (0, 1)]}

    game = json.dumps({"min": [first(0), first(1)]})
    assert "none need exist with imperfect recall: Max" in command.complaint("solve", game)
    assert command.solve(game, "--matrix")["value"] == ["1/2", "-1/2"]


def test_a_signalling_game_has_both_pooling_equilibria(command):
    found = command.solve(command.write("signal.yaml", BEER_OR_QUICHE))
    assert [each["value"] for each in found["equilibria"]] == [["29/10", "9/10"], ["21/10", "9/10"]]
    assert found["strategy"]["Sender"] == {"strong": {"beer": "1"}, "weak": {"beer": "1"}}
    assert "[set: beer, belief 9/10]" in command.run("solve", "signal.yaml", "--explain")


def test_an_empty_threat_is_an_equilibrium_but_not_subgame_perfect(command):
    first, threat = command.solve(command.write("entry.yaml", ENTRY))["equilibria"]
    assert (first["value"], first["regret"], first["subgame_perfect"]) == (["3", "1"], 0, True)
    assert (threat["value"], threat["regret"], threat["subgame_perfect"]) == (["0", "2"], 0, False)
    command.write("threat.json", json.dumps(threat))
    checked = command.solve("entry.yaml", "--against", "threat.json")
    assert checked["equilibrium"] and checked["subgame_perfect"] is False


def test_three_player_kuhn_poker(command):
    pyspiel, gambit = needs.module("pyspiel"), needs.module("open_spiel.python.algorithms.gambit")
    text = gambit.export_gambit(pyspiel.load_game("kuhn_poker(players=3)"))
    found = command.solve(command.write("kuhn3.efg", text))
    # Szafron, Gibson and Sturtevant's family of equilibria all give the second player -1/48.
    assert float(Fraction(found["value"][1])) == pytest.approx(-1 / 48)
    assert found["regret"] < 1e-9 and found["subgame_perfect"]


def test_a_large_subgame_falls_to_cfr_and_reports_its_regret(command, monkeypatch):
    monkeypatch.setattr(subgame_perfect, "MAX_LOGIT_MOVES", 1)
    monkeypatch.setattr(methods, "SEARCH_SECONDS", 0)
    game = "[{set: s, moves: [(2,0), (0,1)]}, {set: s, moves: [(0,1), (1,0)]}]"
    assert "only roughly an equilibrium" in command.run("solve", game)
    monkeypatch.setattr(methods, "SEARCH_SECONDS", 100)
    monkeypatch.setattr("plyhall_ai.solving.general_sum.cfr._MAX_ITERATIONS", 800)
    found = command.solve(game)
    assert found["method"] == "cfr+" and found["regret"] < 0.01


def test_a_large_subgame_with_one_mover_is_not_said_to_need_cfr(command, monkeypatch):
    monkeypatch.setattr(subgame_perfect, "MAX_LOGIT_MOVES", 1)
    guesses = [{"player": 1, "set": name, "moves": ["(1,0)", "(2,3)"]} for name in "sstt"]
    found = command.solve(json.dumps({"chance": guesses}))
    assert (found["method"], found["value"]) == ("logit", ["2", "3"])


def test_the_ai_plays_its_part_of_the_equilibrium_in_any_seat(command):
    def probabilities(name, moves):
        return move_probabilities(as_seen_by_mover(Job(user_games.game_spec(name), moves=moves)))

    command.write("signal.yaml", BEER_OR_QUICHE)
    assert probabilities("signal.yaml", ("weak",)) == {"beer": 1, "quiche": 0}
    assert probabilities("signal.yaml", ("weak", "beer")) == {"duel": 0, "leave": 1}

    def matching(path):
        if len(path) == 3:
            a, b, c = path
            return {"utility": [(a == b) * (1 + 2 * a), int(b == c), int(c != a)]}
        return {"set": "unseen", "moves": [matching([*path, move]) for move in (0, 1)]}

    command.write("three.json", json.dumps(matching([])))
    assert probabilities("three.json", ("1",)) == {"1": 0.75, "2": 0.25}
    assert probabilities("three.json", ("1", "2")) == {"1": 0.5, "2": 0.5}


def test_the_ai_keeps_to_a_files_information_sets(command):
    """In Selten's horse, counting the moves would tell the third player where it is."""
    horse = """
        across:
          across: (1, 1, 1)
          down: {player: 3, set: s, moves: {l: (4, 4, 0), r: (0, 0, 1)}}
        down: {player: 3, set: s, moves: {l: (3, 2, 2), r: (0, 0, 0)}}
    """
    spec = user_games.game_spec(command.write("horse.yaml", horse))
    for moves in (("down",), ("across", "down")):
        assert move_probabilities(as_seen_by_mover(Job(spec, moves=moves))) == {"l": 0, "r": 1}
