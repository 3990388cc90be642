"""Pairs a round of a Swiss."""

from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.tournaments.core.state import Entry, Tournament
from plyhall_server.tournaments.pairing import multi_seat
from plyhall_server.tournaments.pairing.board import Board, Unpairable
from plyhall_server.tournaments.pairing.dutch import Engine, Problem
from plyhall_server.tournaments.results.trf import pairing_numbers, trf


async def pair(tournament: Tournament, engine: Engine, share: CpuShare) -> list[Board]:
    number = tournament.round + 1
    present = [entry for entry in tournament.active() if number not in entry.byes]
    if len(present) < 2:
        raise Unpairable("fewer than 2 players are ready")
    if tournament.seat_count > 2:
        boards = await share.compute(multi_seat.pair_round(tournament, present))
    else:
        numbers = pairing_numbers(tournament)
        ready = {entry.name for entry in present}
        unpaired = tuple(numbers[name] for name in numbers if name not in ready)
        problem = Problem(await share.compute(trf(tournament, {})), number, unpaired)
        names = dict(enumerate(numbers, 1))
        boards = [
            Board((names[white], names[black])) if black else Board((names[white],), "allocated", 1)
            for white, black in await engine(problem)
        ]
    resting = (entry for entry in tournament.active() if number in entry.byes)
    return [*boards, *(_requested_bye(tournament, entry) for entry in resting)]


def _requested_bye(tournament: Tournament, entry: Entry) -> Board:
    """The first few are worth half a point, but never in the last round, where prizes are won."""
    number, settings = tournament.round + 1, tournament.settings
    earlier = sum(each < number for each in entry.byes)
    is_paid = earlier < settings.half_point_byes and number != settings.rounds
    return Board((entry.name,), "requested", 0.5 if is_paid else 0)
