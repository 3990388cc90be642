"""Judges a move by how much winning chance it gave up, beside the best one."""

from collections.abc import AsyncGenerator, Hashable

from msgspec.structs import replace

from plyhall_games.core.errors import InvalidMove
from plyhall_games.core.game import CHANCE, line_labels
from plyhall_games.core.scores import scores_of
from plyhall_protocol.client.reviews import BestLine, ReviewedMove
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.types import Evaluation
from plyhall_server.isolation.game import run_rules
from plyhall_server.review.accuracy import mark_for
from plyhall_server.review.analyst import MAX_LINE_PLIES, Analyst, has_shared_score
from plyhall_server.review.error_rates import mark_for_equity
from plyhall_server.review.positions import FinishedGame, Node
from plyhall_server.table.moves import refusal_of


class Judge:
    """Reviews the moves of one game, and others that might have been played."""

    def __init__(self, game: FinishedGame, analyst: Analyst) -> None:
        self._game = game
        self._rules = game.rules
        self._analyst = analyst
        self._is_shared = has_shared_score(game.rules)
        self._best: dict[int, BestLine] = {}
        """The best line after each number of the game's moves, as far as it is known."""

    async def review(
        self, after: int = 0, previous: ReviewedMove | None = None
    ) -> AsyncGenerator[ReviewedMove, None]:
        """The game's moves from number `after + 1` on. `previous` is the one before those."""
        if previous and previous.reply and self._is_shared and self._has_mover(after):
            self._best[after] = previous.reply
        for plies in range(after, self._game.plies):
            previous = await self._played_move(plies, self._chances(previous))
            yield previous

    async def try_move(
        self, plies: int, text: str, played: ReviewedMove | None = None
    ) -> ReviewedMove:
        """Judges another move. `played` is the review's verdict there, with which this agrees."""
        node = self._game.node(plies)
        if node.mover == CHANCE:
            raise RequestError(ErrorCode.NOT_ALLOWED, "chance moves there, and not a player")
        try:
            tried = await run_rules(self._rules, node.after, text)
        except InvalidMove as error:
            raise refusal_of(error) from None
        if played and played.move == tried.moves[0].move:
            return played
        best = (played and played.best) or await self._analyst.best_line(node)
        return await self._judged(node, tried, best, self._chances(played))

    async def _played_move(self, plies: int, chances: tuple[float, ...]) -> ReviewedMove:
        node, played = self._game.node(plies), self._game.move_at(plies)
        try:
            child = await run_rules(self._rules, node.after, played.move)
        except InvalidMove:  # A PGN may go on where our rules end the game, or hold a null move.
            return ReviewedMove(played.seat, played.move, played.move, chances)
        shown = child.moves[0]
        unjudged = ReviewedMove(played.seat, shown.move, shown.label or shown.move, chances)
        if played.seat == CHANCE:
            # In a file, a concession out of turn stands where a roll was due.
            is_roll = await run_rules(self._rules, _is_outcome, node, shown.move)
            return await self._with_luck(unjudged, plies + 1) if is_roll else unjudged
        if played.seat != node.mover or (played.is_given and not self._is_shared):
            return unjudged
        judged = await self._judged(node, child, await self._best_after(plies), chances)
        if judged.reply and self._is_shared and self._has_mover(plies + 1):
            self._best[plies + 1] = judged.reply
        if played.is_given or len(self._rules.actions(node.state)) == 1:
            return replace(judged, loss=None, mark=None, equity_loss=None, decision=None)
        if self._rules.episode(child.state) != self._rules.episode(node.state):
            return judged  # The next game of a match is no reply to it.
        if judged.mark and child.mover == CHANCE and self._is_shared:
            return replace(judged, reply=await self._reply_to_the_dice(plies + 1))
        return judged

    async def _judged(
        self, node: Node, child: Node, best: BestLine, chances: tuple[float, ...]
    ) -> ReviewedMove:
        seat, shown = best.seat, child.moves[0]
        is_best = shown.move == best.moves[0]
        if self._is_shared and not self._rules.facts.chance:
            line, reply = await self._line_through(child)
            if not is_best and mark_for(best.chance - line.chance):
                # One ply further on, a search may see a loss that the best move does not avoid
                # either. So that move is valued again, in the same way as this one.
                better = await run_rules(self._rules, node.after, best.moves[0])
                best, _ = await self._line_through(better)
                reply = reply and await self._continued(child, reply)
        else:
            # Only the mover's own search tells what it could expect, whatever chance then did.
            line = best if is_best else await self._analyst.alternative(node, best, [shown.move])
            reply = _after_first_move(line)
        loss = 0 if is_best else round(max(best.chance - line.chance, 0), 4)
        judged = ReviewedMove(
            seat=seat,
            move=shown.move,
            label=shown.label or shown.move,
            chances=self._final_chances(child.state)
            or self._with_chance(chances, seat, line.chance),
            loss=loss,
            mark=mark_for(loss),
            best=best,
            reply=reply,
            evaluation=line.evaluation,
        )
        if not (best.equity and line.equity):
            return judged
        lost = round(max(best.equity.value - line.equity.value, 0), 4)
        return replace(
            judged, mark=mark_for_equity(lost), equity_loss=lost, decision=line.equity.decision
        )

    async def _line_through(self, child: Node) -> tuple[BestLine, BestLine | None]:
        """The line that begins with the move to `child`, and the best line from `child` itself."""
        shown = child.moves[-1]
        seat, moves, labels = shown.seat, (shown.move,), (shown.label or shown.move,)
        if final := self._final_chances(child.state):
            end = Evaluation(0, 1, win_in=round(2 * final[seat] - 1))
            return BestLine(seat, moves, labels, end, final[seat]), None
        reply = await self._analyst.best_line(child)
        line = BestLine(
            seat,
            (*moves, *reply.moves)[:MAX_LINE_PLIES],
            (*labels, *reply.labels)[:MAX_LINE_PLIES],
            _one_ply_earlier(reply.evaluation, is_same_seat=reply.seat == seat),
            reply.chance if reply.seat == seat else round(1 - reply.chance, 4),
        )
        return line, reply

    async def _continued(self, node: Node, line: BestLine) -> BestLine:
        """Lengthens a line of one move, which a search gives if it stops during a fail high."""
        if len(line.moves) > 1:
            return line
        longer, _ = await self._line_through(
            await run_rules(self._rules, node.after, line.moves[0])
        )
        return replace(line, moves=longer.moves, labels=longer.labels)

    async def _with_luck(self, roll: ReviewedMove, plies: int) -> ReviewedMove:
        """A move by chance. Its luck is how far the best play after it beats what was expected."""
        chances, reply = self._final_chances(self._game.state_after(plies)), None
        if self._is_shared and self._has_mover(plies):
            reply = await self._best_after(plies)
            chances = self._with_chance(roll.chances, reply.seat, reply.chance)
        if chances is None:
            return roll
        luck = round(chances[0] - roll.chances[0], 4) if self._is_shared else None
        return replace(roll, chances=chances, reply=reply, luck=luck)

    async def _reply_to_the_dice(self, plies: int) -> BestLine | None:
        """What chance did next in the game, and the best line after that."""
        end = plies
        while end < self._game.plies and self._game.move_at(end).seat == CHANCE:
            end += 1
        if not self._has_mover(end):
            return None
        rolls = [self._game.move_at(index).move for index in range(plies, end)]
        rules, line = self._rules, await self._best_after(end)
        labels = await run_rules(rules, line_labels, rules, self._game.state_after(plies), rolls)
        return replace(line, moves=(*rolls, *line.moves), labels=(*labels, *line.labels))

    async def _best_after(self, plies: int) -> BestLine:
        if plies not in self._best:
            self._best[plies] = await self._analyst.best_line(self._game.node(plies))
        return self._best[plies]

    def _has_mover(self, plies: int) -> bool:
        return self._game.node(plies).mover not in (None, CHANCE)

    def _chances(self, known: ReviewedMove | None) -> tuple[float, ...]:
        return known.chances if known else (0.5,) * len(self._rules.facts.seats)

    def _final_chances(self, state: Hashable) -> tuple[float, ...] | None:
        rules = self._rules
        return scores_of(rules.utility(state)) if rules.is_end(state) else None

    def _with_chance(
        self, chances: tuple[float, ...], seat: int, chance: float
    ) -> tuple[float, ...]:
        """Sets a seat's chance. Unless the score is shared, the others keep their own last."""
        others = (round(1 - chance, 4),) * 2 if self._is_shared else chances
        return (*others[:seat], chance, *others[seat + 1 :])


def _is_outcome(node: Node, move: str) -> bool:
    rules = node.game.rules
    return rules.parse_move(node.state, move) in rules.actions(node.state)


def _after_first_move(line: BestLine) -> BestLine | None:
    return replace(line, moves=line.moves[1:], labels=line.labels[1:]) if line.moves[1:] else None


def _one_ply_earlier(evaluation: Evaluation, *, is_same_seat: bool) -> Evaluation:
    sign, win_in = 1 if is_same_seat else -1, evaluation.win_in
    if win_in:
        win_in = sign * (win_in + 1 if win_in > 0 else win_in - 1)
    return Evaluation(sign * evaluation.score, evaluation.depth + 1, win_in)
