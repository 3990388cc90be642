"""Prints the games of `replay`, as text or JSON."""

import sys
from collections.abc import Hashable

import msgspec

from plyhall.cli.records.record_reader import RecordReader
from plyhall.runtime.output import print_json
from plyhall_clients.display.formatting import moves_text
from plyhall_clients.text_ui.board import board_lines
from plyhall_clients.text_ui.printing import print_lines
from plyhall_games.catalog import load_game
from plyhall_games.core.game import AnyGame
from plyhall_games.records.record import score_text
from plyhall_protocol.types import Board


def print_summaries(reader: RecordReader) -> None:
    for _, played in reader:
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


def print_games(reader: RecordReader, *, pause: bool) -> None:
    """Prints each game's moves and last board or, with `pause`, a board on each Enter."""
    for number, played in reader:
        record, game = played.record, load_game(played.record.game)
        print_lines(
            f"Game {number}: {' vs '.join(record.players)} ({game.facts.title or record.game})"
        )
        if pause:
            for ply, step in enumerate(played.steps, start=1):
                print_lines(f"Ply {ply}: {step.shown.label}", *_board_lines(game, step.state))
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
            print_lines(*_board_lines(game, played.last_state))
        print_lines(
            " ".join(filter(None, ["Result:", score_text(record.scores), record.reason])), ""
        )


def _board_lines(game: AnyGame, state: Hashable) -> list[str]:
    view = game.view(game.observation(state, None))
    return board_lines(msgspec.convert(view, Board, from_attributes=True))
