"""Formats a match's report as text, JSON or CSV."""

import csv
import io
from typing import Any

import msgspec

from plyhall_clients.display.columns import aligned
from plyhall_games.catalog import load_game
from plyhall_games.core.repeated_game import RepeatedGame
from plyhall_protocol.client.matches import SprtState, Standing
from plyhall_protocol.client.replies import MatchReport
from plyhall_protocol.text import as_spreadsheet_text, printable

_CSV_COLUMNS = (
    *("wins", "draws", "losses", "points", "score"),
    *("elo", "elo_error", "elo_low", "elo_high", "los", "utility", "utility_error"),
)
_VERDICTS = {
    "H1": "H1 accepted: the first player's edge is nearer the upper bound",
    "H0": "H0 accepted: the first player's edge is nearer the lower bound",
    None: "no verdict",
}


def _ranked(report: MatchReport) -> list[Standing]:
    """The players, from most points to fewest."""
    return sorted(report.players, key=lambda player: -player.points)


def elo_text(standing: Standing) -> str:
    if standing.elo is None:
        return "-"
    if standing.elo_high is None:
        return f"> {standing.elo_low:+.0f}"
    if standing.elo_low is None:
        return f"< {standing.elo_high:+.0f}"
    return f"{standing.elo:+.0f} [{standing.elo_low:+.0f}, {standing.elo_high:+.0f}]"


def sprt_text(sprt: SprtState) -> str:
    return f"LLR {sprt.llr:.2f} ({sprt.lower:.2f}, {sprt.upper:.2f})"


def running_score(report: MatchReport) -> str:
    has_two_players = len(report.players) == 2
    player = report.players[0] if has_two_players else _ranked(report)[0]
    who = player.name if has_two_players else f"{player.name} leads"
    parts = [f"{who} +{player.wins} ={player.draws} -{player.losses}"]
    if report.sprt:
        parts.append(sprt_text(report.sprt))
    if report.absent:
        more = "..." if len(report.absent) > 3 else ""
        parts.append(f"waiting for {', '.join(report.absent[:3])}{more}")
    return printable(", ".join(parts))


def standings_rows(report: MatchReport, *, for_owner: bool = False) -> list[list[str]]:
    """Only the match's owner, who chose the entrants' names, is shown them bare."""
    rows = [["#", "Player", "Points", "Wins", "Draws", "Losses", "Score", "Elo [95%]", "LOS"]]
    for rank, player in enumerate(_ranked(report), start=1):
        counts = map(str, (player.wins, player.draws, player.losses))
        score, los = ("-" if x is None else f"{x:.1%}" for x in (player.score, player.los))
        points = f"{round(player.points, 2):g}"
        name = player.name if for_owner else player.full_name
        rows.append([str(rank), name, points, *counts, score, elo_text(player), los])
    return rows


def report_lines(report: MatchReport) -> list[str]:
    """The whole report, for the match's owner."""
    lines = [f"Match {report.match}: {report.game}, {report.games} games", ""]
    lines += aligned(standings_rows(report, for_owner=True), left={1})
    if len(load_game(report.game).facts.seats) > 2:
        lines.append("A win is first place. A game's points are the share of the others beaten.")
    lines += ["", *_crosstable(report), "", *_utility_lines(report)]
    endings = ", ".join(f"{count} {reason}" for reason, count in report.endings.items())
    lines.append(f"Endings: {endings or 'none'}")
    if report.forfeit_count:
        lines.append(f"Forfeits: {report.forfeit_count}")
    for forfeit in report.forfeits:
        cause = ": ".join(filter(None, [forfeit.reason, forfeit.detail]))
        lines.append(f"  {forfeit.table}  {forfeit.player}, {cause}")
    if unlisted := report.forfeit_count - len(report.forfeits):
        lines.append(f"  and {unlisted} more")
    if report.sprt:
        lines.append(f"SPRT: {sprt_text(report.sprt)}, {_VERDICTS[report.sprt.verdict]}")
    return [printable(line) for line in lines]


def report_json(report: MatchReport) -> dict[str, Any]:
    summary = {
        "match": report.match,
        "game": report.game,
        "games": report.games,
        "forfeits": report.forfeit_count,
        "endings": report.endings,
        "players": [msgspec.structs.asdict(player) for player in report.players],
    }
    if report.sprt:
        summary |= {"llr": report.sprt.llr, "verdict": report.sprt.verdict}
    return summary


def report_csv(report: MatchReport) -> str:
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(["rank", "name", *_CSV_COLUMNS])
    for rank, player in enumerate(_ranked(report), start=1):
        figures = [getattr(player, key) for key in _CSV_COLUMNS]
        writer.writerow([rank, as_spreadsheet_text(player.name), *figures])
    return output.getvalue()


def _utility_lines(report: MatchReport) -> list[str]:
    """Each player's mean utility, for games in which a win can be large or small."""
    game = load_game(report.game)
    if game.facts.max_utility == 1 or not report.games:
        return []
    what, units = (
        ("Chips a hand", game.hands) if isinstance(game, RepeatedGame) else ("Points a game", 1)
    )
    figures = [
        f"{player.name} {player.utility / units:+.3f}"
        + (f" +/- {player.utility_error / units:.3f}" if player.utility_error else "")
        for player in _ranked(report)
        if player.utility is not None
    ]
    return [f"{what}: {', '.join(figures)}"]


def _crosstable(report: MatchReport) -> list[str]:
    order = sorted(range(len(report.players)), key=lambda index: -report.players[index].points)
    rows = [["#", "Points against", *(f"#{rank}" for rank in range(1, len(order) + 1))]]
    for rank, player in enumerate(_ranked(report), start=1):
        points = [player.against[other] for other in order]
        rows.append([str(rank), player.name, *("." if x is None else f"{x:g}" for x in points)])
    return aligned(rows, left={1})
