"""Reads a file of games for `replay`, and prints them as text or JSON."""

import sys
from collections.abc import Hashable, Iterator
from pathlib import Path

import msgspec

from plyhall.runtime.output import print_json
from plyhall_clients.display.formatting import moves_text
from plyhall_clients.errors import UserError
from plyhall_clients.text_ui.board import board_lines
from plyhall_clients.text_ui.printing import print_lines
from plyhall_games.builtin.chess.formats import epd
from plyhall_games.catalog import load_game
from plyhall_games.core.game import AnyGame, state_after
from plyhall_games.core.text_files import BadFile, content_suffix
from plyhall_games.position_files import read_problems
from plyhall_games.record_formats import PlayedRecord, read_games
from plyhall_games.records.record import RECORD_FORMAT, Record, score_text
from plyhall_protocol.text import printable
from plyhall_protocol.types import Board


class GameSource:
    """Streams a file's games, each with its number. A bad one is reported and passed over."""

    def __init__(self, path: Path, first: int) -> None:
        self.faults: list[str] = []
        self.is_quiet = False
        self._path = path
        self._first = first

    def __iter__(self) -> Iterator[tuple[int, PlayedRecord]]:
        number = 0
        for number, item in enumerate(self._items(), start=1):
            if number < self._first:
                continue
            if isinstance(item, PlayedRecord):
                yield number, item
                continue
            self.faults.append(printable(str(item)))
            if not self.is_quiet:
                print(self.faults[-1], file=sys.stderr)
                del self.faults[:-1]  # A large file may have any number.
        if number < self._first:
            raise UserError(f"{self._path} holds only {number} games; lower --from")

    def _items(self) -> Iterator[PlayedRecord | BadFile]:
        if content_suffix(self._path) != ".epd":
            yield from read_games(self._path)
            return
        for item in read_problems(self._path, epd.GAME):
            if isinstance(item, BadFile):
                yield item
            else:
                record = Record(format=RECORD_FORMAT, game=epd.GAME, players=["?", "?"], moves=[])
                record.start, record.event = item.position, item.name
                yield PlayedRecord(item.line, record, [])


def print_summaries(source: GameSource) -> None:
    for _, played in source:
        record = played.record
        print_json(
            {
                "game": record.game,
                "players": record.players,
                "plies": len(played.steps),
                "position": load_game(record.game).position_text(played.last_state),
                "result": score_text(record.scores),
            }
        )


def print_games(source: GameSource, *, pause: bool) -> None:
    """Prints each game's moves and last board or, with `pause`, a board on each Enter."""
    for number, played in source:
        record, game = played.record, load_game(played.record.game)
        print_lines(
            f"Game {number}: {' vs '.join(record.players)} ({game.facts.title or record.game})"
        )
        if pause:
            for ply, step in enumerate(played.steps, start=1):
                print_lines(
                    f"Ply {ply}: {step.shown.label}", *board_lines(board_of(game, step.state))
                )
                print(
                    "Enter for the next move, n for the next game, q to quit: ", end="", flush=True
                )
                answer = (sys.stdin.readline() or "q").strip().lower()
                if answer == "q":
                    return
                if answer == "n":
                    break
        else:
            print_lines(moves_text([step.shown.label for step in played.steps]))
            print_lines(*board_lines(board_of(game, played.last_state)))
        print_lines(
            " ".join(filter(None, ["Result:", score_text(record.scores), record.reason])), ""
        )


def states_of(played: PlayedRecord) -> list[Hashable]:
    """The states of a game: before the first move, and after each."""
    start = state_after(load_game(played.record.game), played.record.start)
    return [start, *(step.state for step in played.steps)]


def board_of(game: AnyGame, state: Hashable) -> Board:
    return msgspec.convert(game.view(game.observation(state, None)), Board, from_attributes=True)
