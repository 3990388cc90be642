"""Reads a match's players: from arguments, from a list in a file, or from a folder of bots."""

import os
from pathlib import Path

from plyhall_clients.errors import UserError
from plyhall_clients.players.specs import (
    PlayerSpec,
    named_after_folders,
    parse_player,
    with_distinct_names,
)
from plyhall_clients.players.submissions import submissions_in
from plyhall_games.core.text_files import BadFile, content_lines
from plyhall_protocol.client.matches import MAX_ENTRANTS

_KINDS_WITHOUT_A_TARGET = ("ai", "random")


def read_entrants(arguments: list[str], roster: Path | None = None) -> list[PlayerSpec]:
    """Every player, under its own name. Those whose program is missing have a `fault`."""
    players = [player for text in arguments for player in _players_for(text, Path())]
    if roster:
        players += submissions_in(roster) if os.path.isdir(roster) else _listed_in(roster)
    return with_distinct_names(named_after_folders(players))


def _players_for(text: str, base: Path) -> list[PlayerSpec]:
    path = text.removeprefix("py:")
    if path and text not in _KINDS_WITHOUT_A_TARGET and os.path.isdir(base / path):
        return submissions_in(base / path)
    return [parse_player(text, base, for_match=True)]


def _listed_in(roster: Path) -> list[PlayerSpec]:
    players: list[PlayerSpec] = []
    for number, line in content_lines(roster):
        try:
            players += _players_for(_unquoted(line), roster.parent)
        except UserError as error:
            raise BadFile(roster, number, str(error)) from None
        if len(players) > MAX_ENTRANTS:
            break
    return players


def _unquoted(line: str) -> str:
    """Removes the quotes that a spreadsheet puts round a cell with a comma in it."""
    return line[1:-1].replace('""', '"') if line[0] == line[-1] == '"' else line
