"""Words the news that a tournament's events bring to its players."""

from collections.abc import Iterator

from plyhall_protocol.client.tournaments import TournamentNotice
from plyhall_server.tournaments.core import events
from plyhall_server.tournaments.core.events import Event, Pairing
from plyhall_server.tournaments.core.state import Tournament
from plyhall_server.tournaments.results.notation import points_text


def notices(tournament: Tournament, event: Event) -> Iterator[tuple[str, TournamentNotice]]:
    """Each player who must hear of an event, with what they are told."""

    def notice(kind: str, message: str) -> TournamentNotice:
        return TournamentNotice(tournament=tournament.name, kind=kind, message=message)

    def to_all(message: TournamentNotice) -> Iterator[tuple[str, TournamentNotice]]:
        return ((e.name, message) for e in tournament.entries.values() if e.status != "removed")

    match event:
        case events.Announced():
            yield from to_all(notice("announcement", f"{event.by}: {event.text}"))
        case events.Finished():
            yield from to_all(notice("over", f"{tournament.name} is over."))
        case events.StatusChanged(status="absent"):
            text = "You missed your game, and will not be paired until you say that you are back."
            yield event.name, notice("absent", text)
        case events.StatusChanged(status="removed"):
            yield event.name, notice("removed", f"You were removed from {tournament.name}.")
        case events.Paired():
            for pairing in event.pairings:
                if pairing.bye:
                    points = points_text(pairing.bye_score)
                    text = f"You have a bye in round {event.round}, which scores {points}."
                    yield pairing.players[0], notice("bye", text)
                elif tournament.settings.over_the_board:
                    text = f"Round {event.round}, {_seating(tournament, pairing)}."
                    yield from ((name, notice("paired", text)) for name in pairing.players)


def _seating(tournament: Tournament, pairing: Pairing) -> str:
    seated = zip(pairing.players, tournament.settings.seats, strict=True)
    return f"game {pairing.number}: {', '.join(f'{name} ({role})' for name, role in seated)}"
