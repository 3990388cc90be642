"""Words the log of who changed what, and lists the announcements."""

from datetime import UTC, datetime
from typing import Final

from plyhall_protocol.client.tournaments import LogLine
from plyhall_server.common.cpu_quota import Computation
from plyhall_server.tournaments.core import events
from plyhall_server.tournaments.core.events import Settings
from plyhall_server.tournaments.core.state import Deed, Tournament
from plyhall_server.tournaments.results.notation import result_text

_STATUS_VERBS: Final = {"active": "brought back", "withdrawn": "withdrew", "removed": "removed"}


def announcements(tournament: Tournament) -> tuple[LogLine, ...]:
    return tuple(LogLine(each.at, each.by, each.text) for each in tournament.announcements)


def changes(tournament: Tournament) -> Computation[tuple[LogLine, ...]]:
    """Oldest first. Forbidden pairs are not named, since the log is public."""
    lines = []
    for deed in tournament.deeds:
        lines.append(LogLine(deed.event.at, deed.event.by, _text(deed)))
        yield
    return tuple(lines)


def _text(deed: Deed) -> str:
    game = f"game {deed.game.number} ({' - '.join(deed.game.players)})" if deed.game else "a game"
    match event := deed.event:
        case events.ResultRecorded(result=result):
            if deed.game and (earlier := deed.game.result):
                return f"corrected {game} from {result_text(earlier)} to {result_text(result)}"
            return f"gave {game} the result {result_text(result)}"
        case events.MovedOverTheBoard():
            return f"had {game} played over the board"
        case events.ClockExtended():
            return f"added {event.seconds:g} s for {' and '.join(event.players)} in {game}"
        case events.Entered():
            return f"entered {event.name}"
        case events.StatusChanged():
            return f"{_STATUS_VERBS[event.status]} {event.name}"
        case events.ByeRequested():
            verb = "took back" if event.cancelled else "gave"
            return f"{verb} {event.name}'s bye in round {event.round}"
        case events.PairingForbidden():
            return "allowed a forbidden pairing again" if event.cancelled else "forbade a pairing"
        case events.Rescheduled():
            return f"set {_differences(deed.settings, event.settings)}"
        case events.Started():
            return "started the tournament"
        case events.RoundCalled():
            return "called the next round"
        case events.Finished():
            return "ended the tournament"
    raise TypeError(f"not an organiser's event: {event!r}")


def _differences(old: Settings, new: Settings) -> str:
    start = f"{datetime.fromtimestamp(new.starts, UTC):%Y-%m-%d %H:%M} UTC" if new.starts else None
    texts = {
        "starts": f"the start to {start or 'by hand'}",
        "rounds": f"the rounds to {new.rounds}",
        "minutes": f"the length to {new.minutes or 0:.4g} minutes",
        "pause": f"the pause to {new.pause:g} s",
        "manual": f"each round to start {'by hand' if new.manual else 'after the pause'}",
    }
    return " and ".join(
        text for key, text in texts.items() if getattr(old, key) != getattr(new, key)
    )
