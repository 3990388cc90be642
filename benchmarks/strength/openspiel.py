"""The AI against OpenSpiel's own bots, at OpenSpiel's games and equal CPU time.

    python -m benchmarks.strength.openspiel [--seconds S] [--peer python|c++] [GAME]...
    python -m benchmarks.strength.openspiel --liars-dice

The bots take a number of simulations, so each side's limit is steered to keep its mean CPU time for
a move at `--movetime`. A forced move is made for both sides. Each deal is played from every seat.
"""

import argparse
import random
import statistics
import time
from functools import cache
from pathlib import Path

import numpy as np
import pyspiel
from msgspec.structs import replace
from open_spiel.python.algorithms import ismcts, mcts

from plyhall.runtime import user_games
from plyhall_ai.core.control import SearchControl
from plyhall_ai.engine.engine import Engine
from plyhall_ai.search.imperfect_info.game_cache import cache_for
from plyhall_ai.solving.equilibrium.zero_sum import action_probabilities
from plyhall_games.catalog import load_game
from plyhall_games.core.game import CHANCE
from plyhall_games.core.observations import observation_json
from plyhall_games.core.scores import scores_of
from plyhall_protocol.jobs.job import Job, SearchLimits

EXAMPLES = Path(__file__).parents[2] / "games/examples"
GAMES = (
    "leduc_poker",
    "liars_dice",
    "oh_hell(num_tricks_fixed=5)",
    "hearts(pass_cards=False)",
    "euchre",
    "connect_four",
    "hex(board_size=7)",
    "breakthrough(rows=6,columns=6)",
)
MOVES_TO_SETTLE_A_DEBT = 50


class Budget:
    """Chooses a search's size, so that its mean CPU time comes to the target."""

    def __init__(self, target, first_size):
        self.target, self.moves, self.seconds = target, 0, 0.0
        self._size_per_second = first_size / target

    def run(self, search):
        saved = self.target * self.moves - self.seconds
        allowed = min(
            max(self.target + saved / MOVES_TO_SETTLE_A_DEBT, self.target / 4), 2 * self.target
        )
        size, started = max(round(allowed * self._size_per_second), 2), time.process_time()
        action = search(min(size, 10**6))
        spent = max(time.process_time() - started, 1e-6)
        self.moves, self.seconds = self.moves + 1, self.seconds + spent
        self._size_per_second /= 0.95 + 0.05 * min(spent / allowed, 10)
        return action


def resample_dice(state, player):
    """OpenSpiel cannot resample liar's dice, so its Python bot is given this."""
    other, dice = state.get_game().new_initial_state(), state.get_game().get_parameters()["numdice"]
    for index, action in enumerate(state.history()):
        is_unseen = index < 2 * dice and index // dice != player
        other.apply_action(random.randrange(6) if is_unseen else action)
    return other


def resample_hearts(state, player):
    """OpenSpiel's own samples sometimes lack a card, which stops its bots. This tries again."""
    while True:
        sample = state.resample_from_infostate(player, pyspiel.UniformProbabilitySampler(0.0, 1.0))
        trial = sample.clone()
        while legal := trial.legal_actions():
            trial.apply_action(legal[0])
        if trial.is_terminal():
            return sample


RESAMPLERS = {"liars_dice": resample_dice, "hearts": resample_hearts}


def peer_move(peer, rules, raw, simulations, seed):
    game, rng = rules.spiel, np.random.RandomState(seed)
    is_hidden, width = rules.facts.hidden_information, 2 * _reward_scale(rules)
    if peer == "python" and not is_hidden:
        evaluator = mcts.RandomRolloutEvaluator(1, rng)
        return mcts.MCTSBot(game, width, simulations, evaluator, random_state=rng).step(raw)
    if peer == "python":
        evaluator = mcts.RandomRolloutEvaluator(1, rng)
        most_visited = ismcts.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        bot = ismcts.ISMCTSBot(
            game, evaluator, width, simulations, final_policy_type=most_visited, random_state=rng
        )
        bot.set_resampler(RESAMPLERS.get(game.get_type().short_name))
        return bot.step(raw)
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    if not is_hidden:
        return pyspiel.MCTSBot(game, evaluator, width, simulations, 1000, True, seed, False).step(
            raw
        )
    most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    bot = pyspiel.ISMCTSBot(seed, evaluator, width, simulations, -1, most_visited, False, False)
    return bot.step(raw)


@cache
def _reward_scale(rules):
    """The spread of utilities in random play. The bots' usual constant of 2 suits a spread of 1."""
    rng, utilities = random.Random(0), []
    for _ in range(30):
        state = rules.initial_state()
        while not rules.is_end(state):
            state = rules.successor(state, rng.choice(rules.actions(state)))
        utilities += rules.utility(state)
    return statistics.pstdev(utilities)


def play(spec, peer, number, engine, ours, theirs):
    """The AI's score, and its utility above the mean of the others'."""
    rules = load_game(spec)
    deal, seat = divmod(number, len(rules.facts.seats))
    dice, state, seen, movers = random.Random(deal), rules.initial_state(), [], []

    def own_move(nodes):
        job = Job(spec, None, tuple(seen), SearchLimits(nodes=nodes), seed=number, seat=seat)
        if rules.facts.hidden_information:
            job = replace(
                job, observation=observation_json(rules, state, seat), movers=tuple(movers)
            )
        return rules.parse_move(state, engine.search(job).move)

    def their_move(simulations):
        return int(peer_move(peer, rules, state.raw, simulations, 1000 * number + len(seen)))

    while not rules.is_end(state):
        mover, actions = rules.player(state), rules.actions(state)
        if mover == CHANCE:
            (action,) = dice.choices(actions, rules.probabilities(state))
        elif len(actions) == 1:
            (action,) = actions
        else:
            action = ours.run(own_move) if mover == seat else theirs.run(their_move)
        seen.append(rules.describe(state, action, seat))
        movers.append(mover)
        state = rules.successor(state, action)
    utilities = list(rules.utility(state))
    score, own = scores_of(utilities)[seat], utilities.pop(seat)
    return score, own - statistics.mean(utilities)


def match(game, peer, movetime, seconds):
    spec, engine = f"openspiel:game={game}", Engine()
    seats = len(load_game(spec).facts.seats)
    _reward_scale(load_game(spec))
    ours, theirs = Budget(movetime, 2_000), Budget(movetime, 50 if peer == "python" else 1_000)
    deals, started = [], time.process_time()
    while len(deals) < 2 or time.process_time() - started < seconds:
        numbers = range(len(deals) * seats, (len(deals) + 1) * seats)
        deals.append(np.mean([play(spec, peer, each, engine, ours, theirs) for each in numbers], 0))
    (score, lead), errors = np.mean(deals, 0), 1.96 * np.std(deals, 0, ddof=1) / len(deals) ** 0.5
    own_ms, their_ms = (1000 * each.seconds / each.moves for each in (ours, theirs))
    print(
        f"{game} against {peer}: {len(deals) * seats} games, "
        f"score {score:.1%} +/- {errors[0]:.1%}, utility lead {lead:+.2f} +/- {errors[1]:.2f}, "
        f"{own_ms:.1f} ms a move against {their_ms:.1f}",
        flush=True,
    )


def liars_dice(seconds=60):
    """The exploitability of the example game's AI after a minute, as OpenSpiel computes it."""
    spec = user_games.game_spec(str(EXAMPLES / "liars_dice.py"))
    rules, started = load_game(spec), time.process_time()
    solver, snapshot = cache_for(rules).solver, None
    while not solver.is_done and time.process_time() - started < seconds:
        snapshot = solver.latest_snapshot(SearchControl(0.5), None)
    spent = time.process_time() - started
    assert snapshot, "there is no strategy yet"
    solver.close()
    spiel, table = pyspiel.load_game("liars_dice"), {}

    def walk(raw, state):
        """Follows both games, whose bids are numbered alike. A seat's view needs one deal only."""
        if raw.is_terminal() or (
            not raw.is_chance_node() and raw.information_state_string() in table
        ):
            return
        actions = list(rules.actions(state))
        if not raw.is_chance_node():
            moves = [rules.move_text(state, action) for action in actions]
            seat = rules.player(state)
            odds = action_probabilities(
                snapshot.policy, seat, rules.observation(state, seat), moves
            )
            table[raw.information_state_string()] = list(
                zip(raw.legal_actions(), odds, strict=True)
            )
        for theirs, own in zip(raw.legal_actions(), actions, strict=True):
            walk(raw.child(theirs), rules.successor(state, own))

    for face in range(6):
        state = rules.successor(rules.successor(rules.initial_state(), face + 1), face + 1)
        walk(spiel.new_initial_state().child(face).child(face), state)
    exploitability = pyspiel.exploitability(spiel, table)
    print(f"Liar's dice: exploitability {exploitability:.5f} after {spent:.0f} s of CPU")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--peer", choices=("python", "c++"), default="python")
    parser.add_argument("--movetime", type=float, default=0.02)
    parser.add_argument("--seconds", type=float, default=60, help="CPU time for each match.")
    parser.add_argument("--liars-dice", action="store_true")
    arguments = parser.parse_args()
    if arguments.liars_dice:
        liars_dice()
        return
    for game in arguments.games:
        # The C++ bot cannot be given a resampler.
        if arguments.peer == "python" or game.partition("(")[0] not in RESAMPLERS:
            match(game, arguments.peer, arguments.movetime, arguments.seconds)


if __name__ == "__main__":
    main()
