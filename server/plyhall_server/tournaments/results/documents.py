"""Exports a tournament: as a TRF, as a spreadsheet, or as a page that needs no other file."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from html import escape
from itertools import groupby
from typing import Final

from plyhall_protocol.client.tournaments import DocumentFormat, TournamentStanding
from plyhall_protocol.text import as_spreadsheet_text
from plyhall_server.common.cpu_quota import Computation
from plyhall_server.tournaments.core.state import Game, Tournament
from plyhall_server.tournaments.results import organisers_log, reports
from plyhall_server.tournaments.results.notation import points_text
from plyhall_server.tournaments.results.standings import TIE_BREAKS
from plyhall_server.tournaments.results.trf import trf

MAX_GAMES_ON_PAGE: Final = 10_000
_STYLE: Final = """
:root { color-scheme: light dark; font-family: system-ui, sans-serif; }
body { max-width: 70rem; margin: auto; padding: 1rem; }
div { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .6rem; text-align: left; white-space: nowrap; }
tbody tr:nth-child(odd) { background: #8882; }
"""


def document(
    tournament: Tournament, standings: Sequence[TournamentStanding], kind: DocumentFormat
) -> Computation[str]:
    if kind == "trf":
        return trf(tournament, {row.name: row.rank for row in standings})
    return (_csv if kind == "csv" else _html)(tournament, standings)


def _result_headings(tournament: Tournament, prefix: str) -> list[str]:
    if tournament.is_arena:
        return ["latest games"]
    return [f"{prefix}{number}" for number in range(1, tournament.round + 1)]


def _result_cells(tournament: Tournament, row: TournamentStanding) -> Sequence[str]:
    return [" ".join(row.results)] if tournament.is_arena else row.results


def _csv(tournament: Tournament, standings: Sequence[TournamentStanding]) -> Computation[str]:
    text = io.StringIO()
    writer = csv.writer(text)
    tie_breaks = map(str.lower, TIE_BREAKS[tournament.settings.format])
    rounds = _result_headings(tournament, "round ")
    writer.writerow(
        ["rank", "name", "points", *tie_breaks, "rating", "status", "display name", *rounds]
    )
    for row in standings:
        figures = (f"{value:.10g}" for value in (row.points, *row.tie_breaks))
        shown = as_spreadsheet_text(row.display_name) if row.display_name else ""
        cells = (cell.replace("½", "0.5") for cell in _result_cells(tournament, row))
        name = as_spreadsheet_text(row.name)
        writer.writerow([row.rank, name, *figures, row.rating, row.status, shown, *cells])
        yield
    return f"\N{BYTE ORDER MARK}{text.getvalue()}"  # Without it, Excel garbles accented names.


def _html(tournament: Tournament, standings: Sequence[TournamentStanding]) -> Computation[str]:
    info = reports.info(tournament, 0)
    name, day = escape(info.name), _time(tournament.started or tournament.created.at)
    state = "final standings" if info.status == "over" else "not finished"
    about = f"{info.title}, {info.settings.format}, {day}, organised by {info.organiser}: {state}."
    parts = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{name}</title>\n<style>{_STYLE}</style>\n<h1>{name}</h1>",
        f"<p>{escape(about)} {escape(info.rules)}</p>",
    ]
    headings = ["No.", "Rank", "Name", "Rating", "Points", *info.tie_breaks]
    headings += map(str.capitalize, _result_headings(tournament, ""))
    rows = (
        [line, row.rank, _player(row), row.rating, points_text(row.points)]
        + [f"{value:.10g}" for value in row.tie_breaks]
        + list(_result_cells(tournament, row))
        for line, row in enumerate(standings, 1)
    )
    parts += yield from _table("Standings and cross table", headings, rows)

    games = reversed(tournament.latest_games(MAX_GAMES_ON_PAGE))
    for number, group in groupby(games, lambda game: 0 if tournament.is_arena else game.round):
        rows = (_game_row(tournament, game) for game in group)
        title = f"Round {number}" if number else "Games"
        parts += yield from _table(title, ["Game", *info.seats, "Result", "Note"], rows)
    if changes := (yield from organisers_log.changes(tournament)):
        rows = ([_time(line.at), line.by, line.text] for line in changes)
        parts += yield from _table("Organisers' log", ["Time", "Organiser", "Change"], rows)
    return "\n".join([*parts, "</html>\n"])


def _table(
    title: str, headings: Iterable[str], rows: Iterable[Sequence[object]]
) -> Computation[list[str]]:
    head = "".join(f'<th scope="col">{escape(each)}</th>' for each in headings)
    lines = [f"<h2>{escape(title)}</h2>\n<div><table>\n<thead><tr>{head}</tr></thead>\n<tbody>"]
    for row in rows:
        lines.append(f"<tr>{''.join(f'<td>{escape(str(cell))}</td>' for cell in row)}</tr>")
        yield
    return [*lines, "</tbody>\n</table></div>"]


def _game_row(tournament: Tournament, game: Game) -> list[object]:
    described, empty_seats = (
        reports.wire_game(tournament, game),
        tournament.seat_count - len(game.players),
    )
    return [game.number, *game.players, *[""] * empty_seats, described.result, described.note]


def _player(row: TournamentStanding) -> str:
    name = f"{row.display_name} ({row.name})" if row.display_name else row.name
    return name if row.status == "active" else f"{name}, {row.status}"


def _time(unix_time: float) -> str:
    return f"{datetime.fromtimestamp(unix_time, UTC):%Y-%m-%d %H:%M} UTC"
