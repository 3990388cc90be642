"""The lobby as lines of text."""

from plyhall_clients import phrases
from plyhall_clients.columns import aligned
from plyhall_clients.connection import Connection, News
from plyhall_clients.matches.report import standings_rows
from plyhall_clients.plain.narrator import remark, say
from plyhall_protocol import replies, requests


async def print_lobby(connection: Connection) -> None:
    lobby = await connection.request(requests.GetLobby(), replies.Lobby)
    say(f"Online ({lobby.online_count}): {', '.join(lobby.online) or 'nobody'}")
    rows = [
        [info.table, table.status, phrases.terms_text(info), phrases.players_text(info)]
        for table in lobby.tables
        for info in [table.info]
    ]
    say(f"Tables ({lobby.table_count}):", *aligned(rows, left=range(4)))
    for name in lobby.matches:
        report = await connection.request(requests.GetMatch(match=name), replies.MatchReport)
        say(f"Match {name}, after {report.games} of {report.planned} games:")
        say(*aligned(standings_rows(report), left={1}))
    remark("Take a seat with plyhall join TABLE, or look on with plyhall watch TABLE.")


def announce_invitation(news: News) -> None:
    if isinstance(news, replies.Invitation) and not news.local:
        if news.rematch_of:
            remark("You are offered a rematch. Type rematch to accept.")
        else:
            terms = f"{phrases.players_text(news.info)} ({phrases.terms_text(news.info)})"
            remark(f"A seat is kept for you: {terms}. Take it with plyhall join {news.info.table}")
