"""A tournament as text and as JSON. web/static/tournaments/wording.js has the same wording."""

import math
import re
from datetime import datetime
from typing import Any

import msgspec

from plyhall_clients.display import formatting
from plyhall_clients.display.columns import aligned
from plyhall_protocol.client.tournaments import (
    LogLine,
    TournamentGame,
    TournamentInfo,
    TournamentReport,
)


def format_text(info: TournamentInfo) -> str:
    """`Swiss of 5 rounds`."""
    settings = info.settings
    if settings.format == "arena":
        return f"arena of {settings.minutes:.4g} minutes" if settings.minutes else "ladder"
    name = {"swiss": "Swiss", "round-robin": "round robin"}.get(settings.format, settings.format)
    return f"{name} of {_count(settings.rounds, 'round')}" if settings.rounds else name


def terms_text(info: TournamentInfo) -> str:
    """`Chess, Swiss of 5 rounds, 5+3, rated`."""
    settings = info.settings
    options = formatting.options_text(settings.game.partition(":")[2])
    game = f"{info.title} ({options})" if options else info.title
    kind = "over the board" if settings.over_the_board else "rated" if settings.rated else "casual"
    return f"{game}, {format_text(info)}, {formatting.clock_text(settings.clock)}, {kind}"


def progress_text(info: TournamentInfo, elapsed: float = 0) -> str:
    """What is happening, `elapsed` seconds after the server said so."""
    note = f"{info.note[:1].upper()}{info.note[1:]}." if info.note else ""
    left = max(0, math.ceil((info.seconds_left or 0) - elapsed))
    wait = f"{left} s" if left < 60 else formatting.time_text(left)
    if info.status == "over":
        return f"It is over. {note}".rstrip()
    if info.status == "open":
        if info.seconds_left is None:
            return "An organiser will start it."
        return f"It starts in {wait}." if left else "It starts once enough players have joined."
    playing = f"{_count(info.games_playing, 'game')} in progress"
    if info.settings.format == "arena":
        return f"{playing}." if info.seconds_left is None else f"{playing}. It ends in {wait}."
    if info.games_playing:
        return f"Round {info.round}: {playing}."
    following = f"Round {info.round + 1}"
    if info.seconds_left is None:
        return note or f"{following} starts on an organiser's word."
    return f"{following} starts in {wait}." if left else f"{following} is being paired."


def own_text(report: TournamentReport) -> str:
    """Where the recipient stands."""
    own, game = report.own, report.own_game
    if own is None:
        return "" if report.info.status == "over" else "You have not joined."
    place = (
        f"Your place is {own.rank} of {report.info.players}, with {_count(own.points, 'point')}."
    )
    if report.info.status == "over":
        return place
    byes = f" You have a bye in round {' and '.join(map(str, own.byes))}." if own.byes else ""
    if game and game.scores is None:
        return f"You play in game {game.number}: {' - '.join(game.players)}.{byes}"
    return {
        "withdrawn": "You have withdrawn.",
        "absent": "You missed a game, and are not paired until you say that you are back.",
        "removed": "You were removed.",
    }.get(own.status, (place if report.info.round else "You have joined.") + byes)


def next_game_text(report: TournamentReport) -> str:
    """The recipient's provisional pairing, if there is one."""
    for game in report.next_games:
        if report.own and report.own.name in game.players and not game.result:
            return f"As things stand, your next game is {' - '.join(game.players)}."
    return ""


def standings_lines(report: TournamentReport) -> list[str]:
    """The standings with the cross table, whose cells name opponents by their line's number."""
    info = report.info
    is_arena = info.settings.format == "arena"
    rounds = ["Latest games"] if is_arena else list(map(str, range(1, info.round + 1)))
    short = {"Buchholz": "BH", "Sonneborn-Berger": "SB", "Direct encounter": "DE"}
    rows = [
        ["No.", "Rank", "Player", "Points", *(short.get(n, n) for n in info.tie_breaks), *rounds]
    ]
    for line, row in enumerate(report.standings, 1):
        player = formatting.person_text(row.name, row.display_name)
        player += "" if row.status == "active" else f", {row.status}"
        figures = (f"{value:.10g}" for value in (row.points, *row.tie_breaks))
        results = [" ".join(row.results)] if is_arena else row.results
        rows.append([str(line), str(row.rank), player, *figures, *results])
    first_round = len(rows[0]) - len(rounds)
    return aligned(rows, left={2, *range(first_round, len(rows[0]))})


def game_lines(games: tuple[TournamentGame, ...]) -> list[str]:
    rows = [["Game", "Round", "Players", "Result", ""]]
    for game in games:
        note = game.note if game.result or not game.table else f"table {game.table}"
        players = " - ".join(game.players)
        rows.append([str(game.number), str(game.round), players, game.result or "*", note])
    return aligned(rows, left={2, 3, 4})


def log_text(line: LogLine, *, is_speech: bool = False) -> str:
    return f"{datetime.fromtimestamp(line.at):%H:%M} {line.by}{':' * is_speech} {line.text}"


def report_lines(report: TournamentReport) -> list[str]:
    info = report.info
    lines = [f"{info.name}: {terms_text(info)}", progress_text(info), ""]
    lines += standings_lines(report) if report.standings else ["Nobody has joined."]
    if report.games:
        lines += ["", *game_lines(report.games)]
    if report.next_games:
        heading = f"Provisional pairings of round {info.round + 1}:"
        lines += ["", heading, *game_lines(report.next_games)]
    if report.announcements:
        lines += ["", *(log_text(line, is_speech=True) for line in report.announcements)]
    if report.forbidden:
        lines += ["", f"Forbidden: {', '.join(map(' - '.join, report.forbidden))}"]
    return lines


def info_json(info: TournamentInfo) -> dict[str, Any]:
    settings = info.settings
    return {
        "name": info.name,
        "game": settings.game,
        "format": settings.format,
        "status": info.status,
        "players": info.players,
        "round": info.round,
        "rounds": settings.rounds,
    }


def report_json(report: TournamentReport) -> dict[str, Any]:
    keys = [re.sub("[- ]", "_", name.lower()) for name in report.info.tie_breaks]
    standings = [
        {"rank": row.rank, "name": row.name, "points": row.points, "status": row.status}
        | dict(zip(keys, row.tie_breaks, strict=True))
        for row in report.standings
    ]
    fields = "number", "round", "players", "scores", "table"
    games = [{field: getattr(game, field) for field in fields} for game in report.games]
    log = msgspec.to_builtins(report.log)
    return info_json(report.info) | {"standings": standings, "games": games, "log": log}


def _count(number: float, noun: str) -> str:
    return f"{number:.10g} {noun}{'s' * (number != 1)}"
