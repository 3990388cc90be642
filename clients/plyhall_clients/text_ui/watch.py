"""Watches tables line by line."""

from plyhall_clients.net.featured_game import next_in_match
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.text_ui.event_printer import Narrator
from plyhall_clients.text_ui.printing import say


async def watch(table: RemoteTable | None, *, follow_match: bool) -> None:
    """Until the game ends, or with `follow_match` until its match does."""
    while table:
        narrator = Narrator(table)
        async for news in table:
            narrator.tell(news)
            if table.is_over and not table.has_unread_news:
                break
        table.close()
        match = table.info.match if follow_match else None
        table = await next_in_match(table.connection, match) if match else None
        if table:
            say("")
