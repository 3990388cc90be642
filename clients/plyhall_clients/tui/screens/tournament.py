"""A tournament's screen, at which its players wait between games."""

import time
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from plyhall_clients.display import tournament_report
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.net.remote_tournament import RemoteTournament
from plyhall_clients.tui.screens.base import BaseScreen, OpenTable, ScreenContext
from plyhall_clients.tui.screens.dialogs import help_page
from plyhall_clients.tui.widgets.panels import Panel, key_line
from plyhall_clients.tui.widgets.row_list import Row, RowList, tabs_line
from plyhall_protocol.client import requests
from plyhall_protocol.client import tournaments as messages
from plyhall_protocol.text import printable

_TABS = ("Standings", "Games", "Announcements", "Log")
_KEY_HELP = (
    ("j", "join, or say that you are back"),
    ("w", "withdraw; in an arena, take a pause"),
    ("b", "ask to miss the next round of a Swiss, or take that back"),
    ("Enter", "watch the highlighted game, or go back to your own"),
    ("Left, Right", "change the tab"),
    ("Esc, q", "go to the lobby, or leave plyhall; you stay entered"),
)


class TournamentScreen(BaseScreen):
    """The standings and games. The application takes a player to their board when it is ready."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,shift+tab", "change_tab(-1)", priority=True),
        Binding("right,tab", "change_tab(1)", priority=True),
        Binding("j", "join"),
        Binding("w", "withdraw"),
        Binding("b", "bye"),
        Binding("question_mark", "help"),
        Binding("escape", "back"),
        Binding("q", "app.quit"),
    ]

    def __init__(self, context: ScreenContext, name: str, *, resumes: bool = False) -> None:
        """With `resumes`, it goes straight to the player's game if one is in progress."""
        super().__init__(context)
        assert context.connection is not None
        self.tournament = RemoteTournament(context.connection, name)
        self.heading = name
        self._resumes = resumes
        self._report: messages.TournamentReport | None = None
        self._reported_at = 0.0
        self._tab = 0
        self._summary, self._tabs, self._list = Panel(id="setup"), Panel(id="tabs"), RowList()

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, self._summary, self._tabs, self._list)
        yield from (self.status_line, self.keys_line)

    def on_mount(self) -> None:
        self._list.focus()
        self.run_in_background(self._follow)
        self.set_interval(1, self._draw_summary)

    def redraw(self) -> None:
        super().redraw()
        self._tabs.set_text(tabs_line(_TABS, self._tab))
        if self._report:
            self._draw_summary()
            self._list.fill(self._rows(self._report))
            self.keys_line.set_text(key_line(self._keys(self._report)))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        target = self._list.rows[event.option_index].target
        if isinstance(target, requests.Join | requests.Watch):
            self.run_in_background(partial(self._open, target), "opening")

    def action_change_tab(self, change: int) -> None:
        self.action_show_tab((self._tab + change) % len(_TABS))

    def action_show_tab(self, tab: int) -> None:
        self._tab = tab
        self.redraw()

    def action_join(self) -> None:
        self.run_in_background(partial(self.tournament.act, messages.JoinTournament))

    def action_withdraw(self) -> None:
        withdraw = partial(self.tournament.act, messages.Withdraw)
        self.confirm("Stop being paired? You can come back later.", withdraw)

    def action_bye(self) -> None:
        cancel = self._has_bye()
        self.run_in_background(partial(self.tournament.act, messages.RequestBye, cancel=cancel))

    def action_help(self) -> None:
        rules = self._report.info.rules if self._report else ""
        self.app.push_screen(help_page(("Keys", _KEY_HELP), ("Rules", rules)))

    async def _follow(self) -> None:
        async for report in self.tournament.reports(log=True):
            self._report, self._reported_at = report, time.monotonic()
            self.heading = f"{report.info.name}: {tournament_report.terms_text(report.info)}"
            self.redraw()
            if self._resumes and report.own_game and report.own_game.table:
                self.app.bell()
                await self._open(requests.Join(table=report.own_game.table, view=True))
            self._resumes = False

    async def _open(self, request: requests.Join | requests.Watch) -> None:
        self.post_message(OpenTable(await RemoteTable.open(self.tournament.connection, request)))

    def _has_bye(self) -> bool:
        report = self._report
        return bool(report and report.own and report.info.round + 1 in report.own.byes)

    def _draw_summary(self) -> None:
        if report := self._report:
            progress = tournament_report.progress_text(
                report.info, time.monotonic() - self._reported_at
            )
            own = tournament_report.own_text(report)
            if next_game := tournament_report.next_game_text(report):
                own += f" {next_game}"
            self._summary.set_text(
                Text.assemble((printable(progress), "bold"), "\n", printable(own))
            )

    def _keys(self, report: messages.TournamentReport) -> list[tuple[str, str, str]]:
        keys = []
        if report.info.status != "over" and report.own and report.own.status == "active":
            keys.append(("w", "withdraw", "withdraw"))
            if report.info.settings.format == "swiss":
                keys.append(("b", "no bye" if self._has_bye() else "bye", "bye"))
        elif report.info.status != "over":
            keys.append(("j", "I am back" if report.own else "join", "join"))
        keys += [("Left/Right", "tabs", "change_tab(1)"), ("Esc", "lobby", "back")]
        return [*keys, ("?", "help", "help")]

    def _rows(self, report: messages.TournamentReport) -> list[Row]:
        if _TABS[self._tab] == "Standings":
            heading, *lines = tournament_report.standings_lines(report)
            rows = [
                Row(line, key=row.name) for line, row in zip(lines, report.standings, strict=True)
            ]
        elif _TABS[self._tab] == "Games":
            heading, *lines = tournament_report.game_lines(report.games)
            own = report.own_game and report.own_game.table
            rows = []
            for line, game in zip(lines, report.games, strict=True):
                kind = requests.Join if game.table == own else requests.Watch
                target = kind(table=game.table, view=True) if game.table else None
                rows.append(Row(line, target, key=str(game.number)))
        else:
            is_speech = _TABS[self._tab] == "Announcements"
            heading, logged = "Newest first", report.announcements if is_speech else report.log
            rows = [
                Row(tournament_report.log_text(line, is_speech=is_speech), key=str(line))
                for line in reversed(logged)
            ]
        rows = (
            [Row(heading, is_heading=True), *rows] if rows else [Row("None yet", is_heading=True)]
        )
        if not self.context.theme.unicode:
            return [row._replace(text=row.text.replace("½", "=")) for row in rows]
        return rows
