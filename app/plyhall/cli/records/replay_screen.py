"""Shows a file of games on the full screen, analysed by the AI in this process."""

import asyncio
import itertools
import sys
from collections.abc import Iterator

from plyhall.cli.common import run_tui
from plyhall.cli.records.replay_views import GameSource, board_of, states_of
from plyhall.runtime import event_loop
from plyhall_ai.engine.engine import Engine
from plyhall_ai.search.imperfect_info.jobs import as_seen_by_mover
from plyhall_clients.tui.reviews import Review
from plyhall_clients.tui.screens.replay import ReplayScreen
from plyhall_games.catalog import load_game
from plyhall_games.core.errors import GameError
from plyhall_games.core.game import line_labels
from plyhall_games.record_formats import PlayedRecord
from plyhall_games.records.record import Ply, score_text
from plyhall_protocol.client import replies
from plyhall_protocol.jobs.job import Job, JobFailed
from plyhall_protocol.jobs.time_manager import REVIEW_LIMITS
from plyhall_protocol.types import Board, Evaluation


def show_replay(source: GameSource, *, ascii_only: bool) -> None:
    source.is_quiet = True
    try:
        reviews = _reviews(source)
        if first := next(reviews, None):
            reviews = itertools.chain([first], reviews)
            event_loop.run(run_tui.show(lambda context: ReplayScreen(context, reviews), ascii_only))
    finally:
        for fault in source.faults:
            print(fault, file=sys.stderr)


def _reviews(source: GameSource) -> Iterator[Review]:
    reported = 0
    for number, played in source:
        review = file_review(number, played)
        review.notes = [f"Passed over {fault}" for fault in source.faults[reported:]]
        reported = len(source.faults)
        yield review


def file_review(number: int, played: PlayedRecord) -> Review:
    record, game, states = played.record, load_game(played.record.game), states_of(played)

    async def board_after(plies: int) -> Board:
        return board_of(game, states[plies])

    def analyse(plies: int) -> replies.Analysis | None:
        state = states[plies]
        if game.is_end(state):
            return None
        # Search from the position if there is one, as a PGN may hold moves that our rules refuse.
        position = None if game.facts.hidden_information else game.position_text(state)
        moves = () if position is not None else tuple(ply.move for ply in record.moves[:plies])
        try:
            job = as_seen_by_mover(Job(record.game, position, moves, REVIEW_LIMITS))
            result = Engine(4).search(job)
        except (JobFailed, GameError):
            return None
        line = line_labels(game, state, result.pv)
        return replies.Analysis(
            seat=game.player(state), move=result.move, evaluation=result.evaluation, line=line
        )

    moves = [
        replies.Moved(
            0, 0, step.seat, ply.move, step.shown.label, step.shown.cells, _recorded_evaluation(ply)
        )
        for step, ply in zip(played.steps, record.moves, strict=True)
    ]
    return Review(
        heading=f"Game {number}: {record.event or game.facts.title}",
        roles=game.facts.seats,
        names=record.players,
        moves=moves,
        result=" ".join(filter(None, [score_text(record.scores), record.reason])),
        scores=record.scores,
        board_after=board_after,
        analyse_after=lambda plies: asyncio.to_thread(analyse, plies),
        score_scale=game.facts.score_scale,
    )


def _recorded_evaluation(ply: Ply) -> Evaluation | None:
    if ply.score is None and ply.win_in is None:
        return None
    return Evaluation(ply.score or 0, ply.depth or 0, ply.win_in)
