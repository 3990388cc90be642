"""Each method, on random games, against brute force or another implementation."""

import itertools
import json
import math
import random
from fractions import Fraction
from pathlib import Path

import pytest

from plyhall_ai.solving import methods, opponents
from plyhall_ai.solving.errors import TooLarge, Unsolvable
from plyhall_ai.solving.exact.alphabeta_trace import pruned_paths, trace_alpha_beta
from plyhall_ai.solving.game_tree import expansion, size_estimate
from plyhall_ai.solving.game_tree.expansion import expand
from plyhall_ai.solving.strategies.best_response import best_response
from plyhall_ai.solving.strategies.strategy import expected_values, pure
from plyhall_games.catalog import load_game
from plyhall_games.core.game import CHANCE, Facts, Game
from plyhall_games.trees.yaml_tree import parse_yaml_tree
from tests.support import needs


def tree_of(nested, first_mover=0):
    return parse_yaml_tree(json.dumps(nested), Path("test"), first_mover)


def ragged(rng, depth, leaf, width=3):
    """Values are few, so that ties are many."""
    return [
        leaf() if depth == 1 or rng.random() < 0.2 else ragged(rng, depth - 1, leaf, width)
        for _ in range(rng.randint(1, width))
    ]


def minimax(node, maximising):
    if not isinstance(node, list):
        return node
    return (max if maximising else min)(minimax(child, not maximising) for child in node)


def textbook_alpha_beta(node, maximising, step, alpha, beta, path, read):
    if not isinstance(node, list):
        read.append(path)
        return node
    best = -math.inf if maximising else math.inf
    for place, child in list(enumerate(node, 1))[::step]:
        value = textbook_alpha_beta(
            child, not maximising, step, alpha, beta, (*path, str(place)), read
        )
        best = max(best, value) if maximising else min(best, value)
        if best >= beta if maximising else best <= alpha:
            break
        alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
    return best


def with_only(read, node, instead, path=()):
    if not isinstance(node, list):
        return node if path in read else instead()
    places = enumerate(node, 1)
    return [with_only(read, child, instead, (*path, str(place))) for place, child in places]


@pytest.mark.parametrize("root", [0, 1])
@pytest.mark.parametrize("from_right", [False, True])
def test_alpha_beta_agrees_with_the_textbook_and_needs_no_other_leaf(root, from_right):
    rng = random.Random(root + 2 * from_right)
    for _ in range(100):
        nested, read = ragged(rng, 4, lambda: rng.randint(-3, 3)), []
        textbook_alpha_beta(
            nested, not root, -1 if from_right else 1, -math.inf, math.inf, (), read
        )
        tree, value = tree_of(nested, root), minimax(nested, not root)
        search = trace_alpha_beta(tree, from_right=from_right)
        assert (search.value, search.leaves_read()) == (value, len(read))
        assert not any(
            path[: len(cut)] == cut for cut in pruned_paths(tree, search) for path in read
        )

        blanked = tree_of(with_only(read, nested, lambda: "?"), root)
        solution = methods.solve(blanked, from_right=from_right)
        assert solution.value == (value, -value)
        # What it claims holds whatever the unread leaves are.
        other = tree_of(with_only(read, nested, lambda: rng.randint(-9, 9)), root)
        values = methods.solve(other).values
        assert all(
            claim in ((), truth) for claim, truth in zip(solution.values, values, strict=True)
        )
        for number, probabilities in solution.strategy.items():
            (member,) = other.members[number]
            assert values[other.nodes[member].children[probabilities.index(1)]] == values[member]


def pure_strategies(tree, seats):
    own = [number for number, each in enumerate(tree.sets) if each.seat in seats]
    choices = [
        [pure(n, count) for n in range(count)]
        for count in (len(tree.sets[each].moves) for each in own)
    ]
    return [dict(zip(own, picks, strict=True)) for picks in itertools.product(*choices)]


def test_induction_and_its_ties_against_every_pure_strategy():
    rng, games_with_ties = random.Random(0), 0

    def leaf():
        return str(tuple(rng.randint(0, 2) for _ in range(3)))

    for number in range(80):
        halves = [ragged(rng, 2 + half, leaf, 2) for half in (0, 1)]
        tree = tree_of([{"chance": halves}, ragged(rng, 2, leaf, 2)] if number % 2 else halves)
        perfect = {}
        for strategy in pure_strategies(tree, range(3)):
            values = expected_values(tree, strategy)
            if all(
                values[child][node.mover] <= values[place][node.mover]
                for place, node in tree.downwards()
                for child in (node.children if node.mover >= 0 else ())
            ):
                perfect.setdefault(values[-1], []).append(strategy)
        solution = methods.solve(tree)
        assert solution.strategy in perfect[solution.value]
        assert set(solution.outcomes or [solution.value]) == set(perfect)
        assert {tie.outcome for tie in solution.ties} <= set(perfect) - {solution.value}
        games_with_ties += bool(solution.ties)
    assert games_with_ties > 20


def card_game(rng, total):
    """The first player sees a card, and the second only what the first then does."""

    def leaf():
        return str((gain := rng.randint(-4, 4), total - gain))

    def answer(move):
        return {"set": f"after {move}", "moves": [leaf(), [leaf(), leaf()]]}

    cards = {odds: [answer(move) for move in range(2)] for odds in ("1/3", "2/3")}
    return tree_of({"chance": cards})


@pytest.mark.parametrize("total", [0, 5])
def test_an_equilibrium_holds_against_every_pure_strategy(total):
    rng = random.Random(total)
    for _ in range(8):
        tree = card_game(rng, total)
        exact, near = methods.solve(tree), methods.solve(tree, target=0.002)
        assert (exact.method, exact.exact, near.method) == ("linear-program", True, "cfr+")
        gains = []
        for seat in (0, 1):
            for solution in (exact, near):
                deviations = (
                    {**solution.strategy, **each} for each in pure_strategies(tree, [seat])
                )
                upper = max(expected_values(tree, each)[-1][seat] for each in deviations)
                assert best_response(tree, seat, solution.strategy).value == pytest.approx(upper)
                assert solution is near or upper == exact.value[seat]
            gains.append(upper - near.value[seat])
        assert sum(gains) / 2 == pytest.approx(near.exploitability, abs=1e-12)
        assert near.exploitability <= 0.002


def test_a_game_with_too_many_sequences_goes_to_cfr(command, monkeypatch):
    monkeypatch.setattr(methods, "MAX_SEQUENCES", 10)
    text = command.run("solve", "kuhn")
    assert "CFR+" in text and "26 sequences are too many for a linear program" in text
    assert "Value: First -0.055" in text


def test_a_linear_program_that_runs_out_of_time_gives_way_to_cfr(monkeypatch):
    monkeypatch.setattr(methods, "_LINEAR_PROGRAM_SECONDS", 0)
    solution = methods.solve(expand(load_game("kuhn").single))
    assert solution.method == "cfr+"
    assert "the linear program did not finish" in solution.reason
    assert solution.value[0] == pytest.approx(-1 / 18, abs=0.001)


def test_cfr_that_runs_out_of_time_says_so_and_gives_what_it_has(command, monkeypatch):
    monkeypatch.setattr(methods, "_CFR_SECONDS", 0)
    arguments = "kuhn", "--exploitability", "1e-9"
    text = " ".join(command.run("solve", *arguments).split())
    assert "It ran 10 iterations, and stopped after 0 s, short of 1e-09" in text
    solution = command.solve(*arguments)
    assert not solution["exact"]
    assert 0.001 < solution["exploitability"] < 0.1


def test_writing_out_a_tree_stops_when_told():
    with pytest.raises(Unsolvable, match="no time to write out its tree"):
        expand(load_game("tictactoe"), should_stop=lambda: True)


def test_openspiel_finds_the_same_exploitability():
    pyspiel, game = needs.module("pyspiel"), load_game("leduc").single
    solution, theirs = methods.solve(expand(game), target=0.01), pyspiel.load_game("leduc_poker")
    sets = {(each.seat, each.observation): n for n, each in enumerate(solution.tree.sets)}
    policy = {}

    def walk(state, other):
        if (seat := game.player(state)) != CHANCE:
            probabilities = solution.strategy[sets[seat, game.observation(state, seat)]]
            pairs = zip(other.legal_actions(), probabilities, strict=True)
            policy[other.information_state_string()] = list(pairs)
        for ours, its in zip(game.actions(state), other.legal_actions(), strict=True):
            if not game.is_end(after := game.successor(state, ours)):
                walk(after, other.child(its))

    walk(game.initial_state(), theirs.new_initial_state())
    assert pyspiel.exploitability(theirs, policy) == pytest.approx(solution.exploitability)


@pytest.mark.parametrize("name", ["picks", "sticks"])
def test_shared_positions_are_worth_what_the_whole_tree_is(name):
    game = load_game(name)

    def value_of(state):
        if game.is_end(state):
            return tuple(game.utility(state))
        below = [value_of(game.successor(state, action)) for action in game.actions(state)]
        return max(below, key=lambda values: values[game.player(state)])

    tree = expand(game)
    assert methods.solve(tree).value == value_of(game.initial_state())
    assert len(tree.nodes) < tree.size[0]


def test_a_best_response_to_several_players_at_random():
    tree = tree_of({"a": [["(6,0,0)", "(0,0,9)"], "(1,1,1)"], "b": "(1.9,0,0)"})
    assert opponents.respond(tree, 0, {}).value == (2, Fraction(1, 2), Fraction(11, 4))


def test_one_player_with_hidden_information_should_switch_doors(command):
    doors = """
        players: [Guest]
        tree:
          chance:
            1/3: {set: a goat is shown, moves: {stay: 1, switch: 0}}
            2/3: {set: a goat is shown, moves: {stay: 0, switch: 1}}
    """
    solution = command.solve(command.write("doors.yaml", doors))
    assert solution["value"] == ["2/3"]
    assert solution["strategy"] == {"Guest": {"a goat is shown": {"switch": "1"}}}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (
            ["[{set: s, moves: [(1,1,0)]}, {set: s, moves: [(0,0,2)]}]", "--exploitability", "1"],
            "3 players",
        ),
        (
            ["[{set: s, max: [1, 0]}, {set: s, max: [0, 1]}]", "--against", "random"],
            "imperfect recall: Max cannot tell",
        ),
        (["[[3, ?], [2, 1]]"], "has to read the ? after the moves '1 2' (line 1)"),
        (["[[3, 4], [2, ?]]", "--order", "right-to-left"], "from right to left has to read"),
        (["[[3, 4], [2, ?]]", "--against", "random"], "the ? on line 1 needs a value"),
        (["[(1, 2), (2, 2), ?]"], "the ? on line 1 needs a value"),
        (["kuhn", "--moves", "K Q"], "no subgame starts after 'K Q'"),
        (["kuhn", "--position", "K"], "give away what is hidden"),
        (["connect4"], "too large, with over 2,000,000 positions"),
        (["dice-race"], "a position can come again"),
        (["tictactoe", "--explain"], "too many to draw"),
        (["tictactoe", "--moves", "a1 a1"], "move 2:"),
        (["subgames", "--moves", "A C D"], "move 3: the game is over"),
        (["subgames", "--moves", "Z"], "choose from A, B"),
        (["subgames", "--root", "min"], "--root min is for a typed tree"),
        (["{max: [1, 2]}", "--root", "min"], "names its first player"),
        (["subgames", "--safe"], "need --against"),
        (["kuhn", "--against", "random", "--safe"], "--safe needs"),
        (["kuhn", "--against", "random", "--seat", "third"], "no player is named 'third'"),
        (["kuhn", "--exploitability", "0"], "above 0"),
        (["kuhn", "--out", "tree.png"], "--out takes FILE.svg"),
        (["kuhn", "--out", "none/tree.svg"], "there is no folder none"),
        (["missing.efg"], "missing.efg: cannot read it"),
        (["chest"], "no game is named 'chest'"),
    ],
)
def test_a_refusal_names_its_cause(command, arguments, cause):
    assert cause in command.complaint("solve", *arguments)


def test_the_size_limit_is_exact_and_counts_positions_once():
    game = load_game("sticks:count=40")
    count = len(expand(game).nodes)
    assert expand(game, limit=count).size[0] > 10**10
    with pytest.raises(TooLarge):
        expand(game, limit=count // 2)


class Heaps(Game):
    """Nim for one. Random play soon empties a heap, so it sees few of the positions."""

    facts = Facts(name="heaps", seats=("Solo",))

    def __init__(self, *sizes):
        self.sizes, self.moves_made = sizes, 0

    def initial_state(self):
        return self.sizes

    def player(self, state):
        return 0

    def actions(self, state):
        return [(heap, left) for heap, size in enumerate(state) for left in range(size)]

    def successor(self, state, action):
        self.moves_made += 1
        return (*state[: action[0]], action[1], *state[action[0] + 1 :])

    def is_end(self, state):
        return not any(state)

    def utility(self, state):
        return (0,)


@pytest.mark.parametrize("sizes", [(1,) * 10, (3,) * 5, (31, 31), (1023,)], ids=len)
def test_a_game_just_within_the_limit_is_never_taken_for_a_larger_one(sizes):
    game = Heaps(*sizes)
    assert not size_estimate.is_far_larger(game, sizes, 1024)
    assert not size_estimate.is_larger(game, sizes, 1024, lambda: False)


def test_a_game_whose_positions_never_recur_is_judged_by_all_its_plies():
    game, limit = Heaps(*[1] * 16), 2**16 // 3
    assert math.comb(16, 8) < limit
    assert size_estimate.is_far_larger(game, game.sizes, limit)
    assert not size_estimate.is_far_larger(game, game.sizes, 2**16)


def test_a_game_a_few_times_too_large_is_counted_and_not_written_out(monkeypatch):
    monkeypatch.setattr(expansion, "_NODES_BEFORE_SIZE_CHECK", 100)
    game, limit = Heaps(*[5] * 6), 6**6 // 3
    assert not size_estimate.is_far_larger(game, game.sizes, limit)
    game.moves_made = 0
    with pytest.raises(TooLarge):
        expand(game, limit=limit)
    assert game.moves_made < 4 * limit  # Writing out that many would take over ten moves each.


def test_an_ending_of_a_large_game_is_solved(command):
    solution = command.solve("connect4", "--position", "2252576253462244111563365343671351441")
    assert solution["value"] == ["1", "-1"]
    solution = command.solve("tictactoe", "--moves", "b2 b1")
    assert solution["value"] == ["1", "-1"]
    assert all(name.startswith("b2 b1") for name in solution["strategy"]["X"])
