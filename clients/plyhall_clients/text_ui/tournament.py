"""Takes part in a tournament from standard input: waits between games, and rings for each."""

import asyncio
import sys

from plyhall_clients.display import tournament_report
from plyhall_clients.net.connection import ConnectionEvent, ConnectionState, Failure
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.net.remote_tournament import RemoteTournament
from plyhall_clients.text_ui.keyboard import Keyboard
from plyhall_clients.text_ui.play import TextGame
from plyhall_clients.text_ui.printing import print_lines
from plyhall_protocol.client import replies, requests
from plyhall_protocol.client import tournaments as messages
from plyhall_protocol.errors import RequestError

COMMANDS = {
    "standings": "show the standings and this round's games",
    "bye": "ask to miss the next round of a Swiss",
    "withdraw": "stop being paired",
    "back": "be paired again, after a withdrawal or a missed game",
    "quit": "leave, and stay entered",
    "help": "show this list",
}
_ACTIONS: dict[str, type[messages.TournamentRequest]] = {
    "bye": messages.RequestBye,
    "withdraw": messages.Withdraw,
    "back": messages.JoinTournament,
}


class TextTournament:
    """One player's evening. A script's lines that are not commands wait for the next game."""

    def __init__(self, tournament: RemoteTournament, keyboard: Keyboard) -> None:
        self._tournament = tournament
        self._keyboard = keyboard
        self._has_news = asyncio.Event()
        self._printed = ""
        self._next_game = ""

    async def take_part(self) -> None:
        """Returns when the tournament is over, or the player leaves."""
        connection = self._tournament.connection
        connection.listen(self._on_event)
        if self._keyboard.is_terminal:
            print_lines(f"Between games you can type {', '.join(COMMANDS)}.")
        while True:
            self._has_news.clear()
            report = await self._tournament.report(top=0, follow=True)
            if report.info.status == "over":
                await self._print_standings()
                print_lines(tournament_report.own_text(report))
                return
            if report.own_game and report.own_game.table:
                self._ring()
                join = requests.Join(table=report.own_game.table, view=True)
                table = await RemoteTable.open(connection, join)
                await TextGame(table, self._keyboard).play()
                table.close()
                if not table.is_over:
                    return
                continue
            self._print_progress(report)
            if not await self._wait():
                return

    def _on_event(self, event: ConnectionEvent) -> None:
        if isinstance(event, messages.TournamentNotice) and event.kind != "over":
            self._ring()
            print_lines(event.message)
        if isinstance(
            event, messages.TournamentChanged | replies.Invitation | ConnectionState | Failure
        ):
            self._has_news.set()

    def _ring(self) -> None:
        if sys.stdout.isatty():
            print("\a", end="", flush=True)

    def _print_progress(self, report: messages.TournamentReport) -> None:
        """Prints a line for each new stage, and not for each game that ends."""
        info, own = report.info, tournament_report.own_text(report)
        stage = f"{own} {info.status} {info.note}"
        if info.settings.format != "arena":
            stage += f"{info.round} {bool(info.games_playing)}"
        if stage != self._printed:
            self._printed = stage
            print_lines(f"{own} {tournament_report.progress_text(info)}")
        # A report lacks the pairing while it is worked out again, which is no news.
        if (next_game := tournament_report.next_game_text(report)) not in ("", self._next_game):
            self._next_game = next_game
            print_lines(next_game)

    async def _wait(self) -> bool:
        """Waits for news or for a command, and returns whether to stay."""
        news, typed = (
            asyncio.create_task(self._has_news.wait()),
            asyncio.create_task(self._keyboard.peek()),
        )
        try:
            await asyncio.wait([news, typed], return_when=asyncio.FIRST_COMPLETED)
            if not typed.done():
                return True
            if (line := typed.result()) is None or (
                word := line.lower().removeprefix("/")
            ) == "quit":
                return False
            if word in COMMANDS or self._keyboard.is_terminal:
                await self._keyboard.line()
                await self._run(word)
            else:
                await news
            return True
        finally:
            news.cancel()
            typed.cancel()

    async def _run(self, word: str) -> None:
        if word in _ACTIONS:
            try:
                await self._tournament.act(_ACTIONS[word])
            except RequestError as error:
                print_lines(f"Not done: {error}.")
        elif word == "standings":
            await self._print_standings()
        elif word:
            print_lines(*(f"  {name:9} {meaning}" for name, meaning in COMMANDS.items()))

    async def _print_standings(self) -> None:
        print_lines(*tournament_report.report_lines(await self._tournament.report()))
