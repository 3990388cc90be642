"""Converts a job that holds the real moves into the job that the seat to move would be sent."""

from msgspec.structs import replace

from plyhall_games.catalog import load_game
from plyhall_games.core.errors import InvalidPosition
from plyhall_games.core.game import CHANCE, state_after
from plyhall_games.core.observations import observation_json
from plyhall_games.core.simultaneous import moves_seen
from plyhall_protocol.jobs.job import Job


def as_seen_by_mover(job: Job) -> Job:
    """The job with each move as the mover saw it, for analysis. Raises `GameError`."""
    game = load_game(job.game)
    if not game.facts.hidden_information:
        return job
    if job.position is not None:
        raise InvalidPosition(f"{game.facts.name} hides information, so give moves, not a position")
    last = state_after(game, None, job.moves)
    if game.is_end(last):
        raise InvalidPosition(f"the game is over: {game.end_reason(last)}")
    if (seat := game.player(last)) == CHANCE:
        outcomes = ", ".join(game.move_text(last, each) for each in game.actions(last)[:12])
        raise InvalidPosition(f"chance moves next; add its outcome to the moves: {outcomes}")
    state, seen, movers = game.initial_state(), [], []
    for move in job.moves:
        action = game.parse_move(state, move)
        seen.append(game.describe(state, action, seat))
        movers.append(game.player(state))
        state = game.successor(state, action)
    moves, observation = moves_seen(seen, last), observation_json(game, last, seat)
    known = tuple(movers[: len(moves)])
    return replace(job, moves=moves, seat=seat, observation=observation, movers=known)
