"""The player for no-limit hold'em. It takes its own hand's part of a strategy for all hands."""

import random
from typing import Any, NamedTuple

from msgspec.structs import replace

from plyhall_ai.core.context import SearchContext
from plyhall_ai.games.holdem.effort import Effort
from plyhall_ai.games.holdem.hands import hand_index
from plyhall_ai.games.holdem.levels import LEVELS
from plyhall_ai.games.holdem.planner import Planner
from plyhall_ai.games.holdem.situation import Situation, compact_move, real_move
from plyhall_games.builtin.holdem import dealer, notation
from plyhall_games.builtin.holdem.dealer import Move
from plyhall_games.builtin.holdem.hand import UNSEEN, Hand
from plyhall_games.builtin.holdem.observation import hand_from
from plyhall_games.core.observations import parse_observation
from plyhall_protocol.jobs.job import JobFailed, Line, SearchResult

_SCORE_PER_BIG_BLIND = 100
_MAX_SCORE = 10**6


class Option(NamedTuple):
    """A legal move, for the mover's own cards."""

    probability: float
    big_blinds: float
    """What it gains over folding."""


def choose_move(context: SearchContext) -> SearchResult:
    job, hand = context.job, _hand_of(context)
    level, asked = LEVELS[job.level], _candidates(hand, job.candidates)
    limits = replace(
        job.limits, depth=min(filter(None, (job.limits.depth, level.depth)), default=None)
    )
    effort, planner = Effort(limits, context.control), context.worker_cache.keep("holdem", Planner)
    options = weigh_options(hand, planner, effort, job.level, asked)

    moves = asked or list(options)
    weights = [options[move].probability for move in moves]
    if any(weights) and not job.multi_pv:
        # The move count makes each decision independent, even with one seed for a whole game.
        (chosen,) = random.Random(f"{job.seed} {hand.plies}").choices(moves, weights)
    else:
        chosen = max(moves, key=options.__getitem__)
    lines = {move: _line(move, options[move]) for move in sorted(options, key=options.__getitem__)}
    best = lines[chosen]
    result = SearchResult(
        best.move,
        best.score,
        None,
        max(effort.steps, 1),
        max(effort.nodes, len(options)),
        context.control.elapsed(),
        best.pv,
        lines=tuple(reversed(lines.values()))[: job.multi_pv or 0],
    )
    context.report(result)
    return result


def weigh_options(
    hand: Hand, planner: Planner, effort: Effort, level: int, also: list[Move]
) -> dict[Move, Option]:
    """The strategy's moves, and `also` some that it may never make."""
    situation, held = Situation.of_hand(hand), hand_index(hand.holes[hand.waiting[0]])
    advice, betting = planner.advise(situation, effort), situation.now
    shares = dict.fromkeys(also, 0.0)
    probabilities = LEVELS[level].probabilities(advice, betting)[:, held].tolist()
    for compact, probability in zip(advice.moves, probabilities, strict=True):
        move = real_move(hand, compact)
        shares[move] = shares.get(move, 0) + probability
    pot = betting.pot / betting.big_blind
    return {
        move: Option(share, pot * advice.value_of(compact_move(betting, move), held))
        for move, share in shares.items()
    }


def _hand_of(context: SearchContext) -> Hand:
    job = context.job
    seen: Any = parse_observation(job.observation) if job.observation else context.state
    hand = hand_from(seen.hand) if job.observation else seen.hand
    if hand.actor is None or job.seat not in (None, hand.actor) or UNSEEN in hand.holes[hand.actor]:
        raise JobFailed("the AI needs a seat that is to move, and that seat's cards")
    return hand


def _candidates(hand: Hand, texts: tuple[str, ...]) -> list[Move]:
    """The moves to which a job limits the choice. A table's whole list limits nothing."""
    if set(texts) >= set(map(notation.move_text, dealer.listed_moves(hand))):
        return []
    return [notation.parse_bet(hand, text, allows_open_fold=True) for text in texts]


def _line(move: Move, option: Option) -> Line:
    score = max(-_MAX_SCORE, min(round(_SCORE_PER_BIG_BLIND * option.big_blinds), _MAX_SCORE))
    return Line(score, None, (notation.move_text(move),), round(option.probability, 4))
