"""Prints the games that a spectator watches."""

from plyhall_clients.net.featured_game import next_in_match
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.text_ui.poker import printer_for
from plyhall_clients.text_ui.printing import print_lines


async def watch(table: RemoteTable | None, *, follow_match: bool) -> None:
    """Prints a game until it ends, or with `follow_match` all games until its match ends."""
    while table:
        printer = printer_for(table)
        async for event in table:
            printer.print_event(event)
            if table.is_over and not table.has_unread_events:
                break
        table.close()
        match = table.info.match if follow_match else None
        table = await next_in_match(table.connection, match) if match else None
        if table:
            print_lines("")
