"""Writes PGN in its strict export format, with clocks and evaluations."""

import chess
import chess.engine
import chess.pgn

from plyhall_games.builtin.chess.chess960 import is_chess960
from plyhall_games.records.record import Ply, Record
from plyhall_games.records.tags import common_tags
from plyhall_games.records.time_controls import last_turn_text

_SIDES = "White", "Black"
_NAGS = {
    "inaccuracy": chess.pgn.NAG_DUBIOUS_MOVE,
    "mistake": chess.pgn.NAG_MISTAKE,
    "blunder": chess.pgn.NAG_BLUNDER,
}


def write(record: Record) -> str:
    game = chess.pgn.Game()
    if is_chess960(record.game):
        # Readers expect a FEN with this variant, even for the standard array.
        fen = chess.Board(record.start or chess.STARTING_FEN, chess960=True).fen()
        game.headers.update(Variant="Chess960", SetUp="1", FEN=fen)
    elif record.start:
        game.setup(record.start)
    game.headers.update(common_tags(record, _SIDES, "{}TimeControl"))
    # The export format has the seven required tags in their own order, and the rest in ASCII's.
    game.headers = chess.pgn.Headers(dict(sorted(game.headers.items())))
    node: chess.pgn.GameNode = game
    for ply in record.moves:
        mover = node.turn()
        node = node.add_variation(chess.Move.from_uci(ply.move))
        _annotate(node, ply, mover)
        _add_review(node, ply)
        node.comments = [" ".join(node.comments)] if node.comments else []  # Some read only one.
    if spent := last_turn_text(record.last_turn, _SIDES):
        node.comments = [" ".join([*node.comments, spent])]
    return game.accept(chess.pgn.StringExporter(columns=79)) + "\n\n"


def _add_review(node: chess.pgn.ChildNode, ply: Ply) -> None:
    if remarks := ply.remarks():
        node.comments.append(remarks)
    if ply.annotation:
        node.nags.update([_NAGS[ply.annotation.mark]] if ply.annotation.mark in _NAGS else [])
    for line in ply.variations():
        node.parent.add_line(map(chess.Move.from_uci, line))


def _annotate(node: chess.pgn.GameNode, ply: Ply, mover: chess.Color) -> None:
    if ply.book:
        node.comments = ["book"]
        return
    node.set_clock(ply.clock)
    node.set_emt(ply.seconds)
    if ply.overtime is not None:
        node.comments.append(f"[%overtime {ply.overtime}]")
    score: chess.engine.Score
    if ply.win_in:
        # `win_in` counts plies from before the move; PGN, the winner's moves from after it.
        score = chess.engine.Mate(int(ply.win_in / 2))
    elif ply.score is not None:
        score = chess.engine.Cp(ply.score)
    else:
        return
    if ply.win_in != 1:
        node.set_eval(chess.engine.PovScore(score, mover), ply.depth)
