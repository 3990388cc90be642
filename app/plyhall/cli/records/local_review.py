"""The review of a recorded game, by the AI in this process."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from plyhall.embedded.connecting import ClientOptions
from plyhall_ai.core.control import SearchControl
from plyhall_ai.engine.engine import Engine, control_for
from plyhall_clients.errors import UserError
from plyhall_clients.net.connection import Connection
from plyhall_clients.review.source import GameOutline
from plyhall_games.catalog import load_game
from plyhall_games.core.betting import as_betting_game
from plyhall_games.core.errors import GameError
from plyhall_games.record_formats import PlayedRecord, choose_format
from plyhall_games.records.record import Ply, score_text
from plyhall_protocol.client import replies
from plyhall_protocol.client.reviews import ReviewedMove
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.jobs.job import Job, JobFailed, SearchLimits, SearchResult
from plyhall_protocol.jobs.time_manager import BEST_LINE_LIMITS
from plyhall_protocol.types import Evaluation
from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.review import exploring, records
from plyhall_server.review.accuracy import seat_summary
from plyhall_server.review.analyst import Analyst
from plyhall_server.review.betting import judge_for


class Reviewer(contextlib.AsyncExitStack):
    """What the reviews of one command share: the engine, its limits and perhaps a connection."""

    def __init__(self, limits: SearchLimits, options: ClientOptions) -> None:
        super().__init__()
        self.limits = limits
        self._options = options
        self._connection: Connection | None = None
        self._engine = Engine()
        self._thread = self.enter_context(ThreadPoolExecutor(1))  # An engine runs one job at once.

    async def search(self, job: Job) -> SearchResult:
        controls: list[SearchControl] = []

        def run() -> SearchResult:
            controls.append(control_for(job))  # Its clock must not run while the job waits.
            return self._engine.search(job, control=controls[0])

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, run)
        except JobFailed as failure:
            raise RequestError(ErrorCode.NOT_ALLOWED, str(failure)) from None
        finally:
            for control in controls:
                control.stop()

    async def connection(self) -> Connection:
        """A server is needed only to play on, so none is started until then."""
        if self._connection is None:
            self._connection = await self.enter_async_context(self._options.connection())
        return self._connection


class LocalReview:
    """A `ReviewSource` that runs the server's own review on a record."""

    def __init__(self, heading: str, played: PlayedRecord, reviewer: Reviewer) -> None:
        record, rules = played.record, load_game(played.record.game)
        self.record = record
        self.connection = reviewer.connection
        self.outline = GameOutline(
            heading=f"{heading}: {record.event or rules.facts.title or record.game}",
            game=record.game,
            roles=rules.facts.seats,
            names=record.players,
            moves=[
                replies.Moved(
                    0, 0, step.seat, ply.move, step.shown.label, step.shown.cells, _evaluation(ply)
                )
                for step, ply in zip(played.steps, record.moves, strict=True)
            ],
            result=" ".join(filter(None, [score_text(record.scores), record.reason])),
            score_scale=rules.facts.score_scale,
            start=record.start,
            is_poker=as_betting_game(rules) is not None,
        )
        self._game = records.finished_game(rules, record, played.steps)
        self._judge = judge_for(self._game, Analyst(reviewer.search, reviewer.limits))
        self._explorer = Analyst(reviewer.search, BEST_LINE_LIMITS)
        self._reviewed: list[ReviewedMove] = []

    async def parts(self, after: int) -> AsyncIterator[replies.ReviewPart]:
        moves = self._reviewed
        del moves[after:]
        async for move in self._judge.review(after, *moves[-1:]):
            moves.append(move)
            yield replies.ReviewPart(moves=(move,))
        seats = range(len(self.outline.roles))
        yield replies.ReviewPart(moves=(), summary=tuple(seat_summary(moves, s) for s in seats))

    async def try_move(self, plies: int, move: str) -> ReviewedMove:
        return await self._judge.try_move(plies, move, *self._reviewed[plies : plies + 1])

    async def explore(self, plies: int, moves: Sequence[str], lines: int) -> replies.Exploration:
        nodes = await exploring.follow(self._game.node(plies), moves, CpuShare())
        return await exploring.explore(nodes[-1], lines, self._explorer, CpuShare())

    async def annotated_file(self, record_format: str | None) -> replies.RecordFile:
        try:
            chosen = choose_format(self.record.game, record_format, annotated=True)
        except GameError as error:
            raise UserError(str(error)) from None
        text = chosen.begin_file()(records.annotated(self.record, self._reviewed))
        return replies.RecordFile(name=f"plyhall-review.{chosen.name}", text=text)


def _evaluation(ply: Ply) -> Evaluation | None:
    if ply.score is None and ply.win_in is None:
        return None
    return Evaluation(ply.score or 0, ply.depth or 0, ply.win_in)
