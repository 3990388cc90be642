"""Prints the lobby and invitations."""

from plyhall_clients.display import formatting
from plyhall_clients.display.columns import aligned
from plyhall_clients.display.match_report import standings_rows
from plyhall_clients.net.connection import Connection, ConnectionEvent
from plyhall_clients.text_ui.printing import print_lines, print_notice
from plyhall_protocol.client import replies, requests


async def print_lobby(connection: Connection) -> None:
    lobby = await connection.request(requests.GetLobby(), replies.Lobby)
    shown = lobby.display_names or {}
    online = ", ".join(formatting.person_text(name, shown.get(name)) for name in lobby.online)
    print_lines(f"Online ({lobby.online_count}): {online or 'nobody'}")
    rows = [
        [
            info.table,
            "adjourned" if table.adjourned else table.status,
            formatting.terms_text(info),
            formatting.players_text(info),
        ]
        for table in lobby.tables
        for info in [table.info]
    ]
    print_lines(f"Tables ({lobby.table_count}):", *aligned(rows, left=range(4)))
    for name in lobby.matches:
        report = await connection.request(requests.GetMatch(match=name), replies.MatchReport)
        print_lines(f"Match {name}, after {report.games} of {report.planned} games:")
        print_lines(*aligned(standings_rows(report), left={1}))
    print_notice("Take a seat with plyhall join TABLE, or look on with plyhall watch TABLE.")


def announce_invitation(event: ConnectionEvent) -> None:
    if isinstance(event, replies.Invitation) and not event.local:
        if event.info.tournament:
            print_notice(
                f"Your game in {event.info.tournament} is ready. "
                f"Take your seat with plyhall join {event.info.table}"
            )
        elif event.rematch_of:
            print_notice("You are offered a rematch. Type rematch to accept.")
        else:
            terms = f"{formatting.players_text(event.info)} ({formatting.terms_text(event.info)})"
            print_notice(
                f"A seat is kept for you: {terms}. Take it with plyhall join {event.info.table}"
            )
