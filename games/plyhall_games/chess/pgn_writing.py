"""Writes PGN in its strict export format, with clocks and evaluations."""

import chess
import chess.engine
import chess.pgn

from plyhall_games.records.record import Ply, Record, score_text

# The standard's words for the reasons that are not a game's normal end.
_TERMINATIONS = {
    "time": "time forfeit",
    "no answer": "time forfeit",
    "abandonment": "abandoned",
    "absence": "abandoned",
    "crash": "abandoned",
    "illegal move": "rules infraction",
    "adjudication": "adjudication",
    "move limit": "adjudication",
}


def write(record: Record) -> str:
    game = chess.pgn.Game()
    if record.start:
        game.setup(record.start)
    game.headers.update(_tags(record))
    node: chess.pgn.GameNode = game
    for ply in record.moves:
        mover = node.turn()
        node = node.add_variation(chess.Move.from_uci(ply.move))
        _annotate(node, ply, mover)
        node.comments = [" ".join(node.comments)] if node.comments else []  # Some read only one.
    return game.accept(chess.pgn.StringExporter(columns=79)) + "\n\n"


def _tags(record: Record) -> dict[str, str]:
    # PGN has no result for a game that both sides lost by not coming.
    scores = record.scores if record.scores and any(record.scores) else None
    tags = {
        "Event": record.event or "Casual game",
        "Site": "plyhall",
        "Date": record.time[:10].replace("-", ".") if record.time else "????.??.??",
        "Round": record.round or "-",
        "White": record.players[0],
        "Black": record.players[1],
        "Result": score_text(scores),
        "GameId": record.table or "",
        "PlyCount": str(len(record.moves)),
        "Reason": record.reason or "",
        "Termination": _TERMINATIONS.get(
            record.reason or "", "normal" if scores else "unterminated"
        ),
        "TimeControl": _time_control(record.clock or {}),
    }
    return {name: " ".join(value.split()) for name, value in tags.items() if value}


def _time_control(clock: dict[str, float]) -> str:
    if "per_move" in clock:
        return f"1/{clock['per_move']:g}"
    return f"{clock['base']:g}+{clock.get('increment', 0):g}" if "base" in clock else "-"


def _annotate(node: chess.pgn.GameNode, ply: Ply, mover: chess.Color) -> None:
    if ply.book:
        node.comments = ["book"]
        return
    node.set_clock(ply.clock)
    node.set_emt(ply.seconds)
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
