"""The review of no-limit poker: each decision's cost, for those who saw the cards behind it."""

from collections.abc import AsyncGenerator, Sequence

from msgspec.structs import replace

from plyhall_games.core.betting import AnyBettingGame, as_betting_game
from plyhall_games.core.game import CHANCE
from plyhall_protocol.client.reviews import Option, ReviewedMove
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.review.accuracy import mark_for
from plyhall_server.review.analyst import Analyst
from plyhall_server.review.exploring import follow
from plyhall_server.review.judge import Judge
from plyhall_server.review.positions import FinishedGame, Node

_SOUND_FREQUENCY = 0.1
"""A move that the AI makes this often costs nothing. Its value is off only by noise."""


def judge_for(game: FinishedGame, analyst: Analyst) -> "Judge | BettingJudge":
    rules = as_betting_game(game.rules)
    return BettingJudge(game, rules, analyst) if rules else Judge(game, analyst)


class BettingJudge:
    """Judges each decision whose cards the game holds. `as_seen_by` hides those of other seats."""

    def __init__(self, game: FinishedGame, rules: AnyBettingGame, analyst: Analyst) -> None:
        self._game, self._rules, self._analyst = game, rules, analyst

    async def review(
        self, after: int = 0, previous: ReviewedMove | None = None
    ) -> AsyncGenerator[ReviewedMove, None]:
        game, rules = self._game, self._rules
        for plies in range(after, game.plies):
            played, state = game.move_at(plies), game.state_after(plies)
            action = rules.parse_move(state, played.move)
            public = rules.describe(state, action, None)
            label = public if played.seat == CHANCE else rules.move_view(state, action).label
            shares = tuple(rules.chip_shares(game.state_after(plies + 1)))
            move = ReviewedMove(played.seat, public, label or public, shares)
            node = game.known_to(played.seat).node(plies)
            is_choice = not played.is_given and played.seat == node.mover and node.can_be_searched
            if is_choice and action != rules.withdrawal(state, played.seat):
                move = await self._judged(node, move)
            yield move

    async def try_move(
        self, plies: int, text: str, played: ReviewedMove | None = None
    ) -> ReviewedMove:
        node = self._game.node(plies)
        if not node.can_be_searched:
            raise RequestError(
                ErrorCode.NOT_ALLOWED, "no seat whose cards you know is to move there"
            )
        tried = (await follow(node, [text], CpuShare()))[-1].moves[0]
        if played and played.move == tried.move:
            return played
        shares = tuple(self._rules.chip_shares(node.state))
        move = ReviewedMove(tried.seat, tried.move, tried.label or tried.move, shares)
        return await self._judged(node, move)

    async def _judged(self, node: Node, move: ReviewedMove) -> ReviewedMove:
        strategy = await self._analyst.mixed_strategy(node, also=[move.move])
        made, frequency = next(each for each in strategy if each[0].moves[0] == move.move)
        sound = [line for line, share in strategy if share >= _SOUND_FREQUENCY]
        best = (
            made
            if frequency >= _SOUND_FREQUENCY
            else max(sound, key=lambda line: line.evaluation.score)
        )
        cost = max(best.evaluation.score - made.evaluation.score, 0) / 100
        # The same cost is a graver error in a small pot.
        loss = round(min(cost / (2 * self._rules.pot_in_big_blinds(node.state) + 2), 1), 4)
        options = tuple(
            Option(line.moves[0], line.labels[0], line.evaluation.score / 100, share)
            for line, share in strategy
        )
        return replace(
            move,
            loss=loss,
            mark=mark_for(loss),
            best=best,
            evaluation=made.evaluation,
            cost=cost,
            options=options,
        )


def as_seen_by(
    seat: int | None, game: FinishedGame, moves: Sequence[ReviewedMove], after: int = 0
) -> list[ReviewedMove]:
    """Reviewed moves without the verdicts that would tell of cards which this seat never saw."""
    if not as_betting_game(game.rules):
        return list(moves)
    known = game.known_to(seat)
    return [
        move
        if move.cost is None or known.node(plies).can_be_searched
        else ReviewedMove(move.seat, move.move, move.label, move.chances)
        for plies, move in enumerate(moves, after)
    ]
