"""A whole game as Lichess exports it, in PGN or as JSON."""

import chess
from msgspec.structs import replace

from plyhall_clients.lichess.translation import mapping, serializers
from plyhall_clients.lichess.translation.forms import ExportForm
from plyhall_clients.lichess.translation.mapping import Json
from plyhall_clients.lichess.translation.user_cache import UserCache
from plyhall_clients.net.records import as_record
from plyhall_games.record_formats import format_for_game
from plyhall_games.records.record import Ply
from plyhall_protocol.time_controls import starting_time
from plyhall_protocol.types import GameRecord, TableInfo


def as_pgn(game: GameRecord, form: ExportForm) -> str:
    record = as_record(game)
    record.moves = [_with_comments_asked_for(ply, form) for ply in record.moves]
    record.last_turn = record.last_turn if form.clocks else None
    tags, _, moves = format_for_game(mapping.CHESS).begin_file()(record).partition("\n\n")
    return f"{tags}\n\n" * form.tags + moves * form.moves


def as_json(game: GameRecord, form: ExportForm, users: UserCache) -> Json:
    info = game.info
    # A record has no times of day, but it has the time that each move took.
    last_move_at = info.created + sum(move.seconds for move in game.moves)
    fields = {
        "id": info.table,
        "rated": info.rated,
        "variant": mapping.variant(info)["key"],
        "speed": mapping.speed(info.clock),
        "perf": mapping.perf(info),
        "source": mapping.source(info),
        "createdAt": mapping.milliseconds(info.created),
        "lastMoveAt": mapping.milliseconds(last_move_at),
        "players": serializers.players(info, users),
        **mapping.outcome(game.result),
        **_time_control(info),
    }
    if info.start:
        fields["initialFen"] = info.start
    if form.moves:
        fields["moves"] = _in_san(game)
    if form.clocks and info.clock and mapping.is_real_time(info.clock):
        fields["clocks"] = _centiseconds_left(game)
    if form.pgn_in_json:
        fields["pgn"] = as_pgn(game, form)
    if form.last_fen:
        fields["lastFen"] = game.position
    return fields


def _with_comments_asked_for(ply: Ply, form: ExportForm) -> Ply:
    ply = ply if form.clocks else replace(ply, clock=None, seconds=None, overtime=None)
    return ply if form.evals else replace(ply, score=None, win_in=None, line=())


def _time_control(info: TableInfo) -> Json:
    clock = mapping.time_control(info.clock)
    if clock["type"] != "clock":
        return {"daysPerTurn": clock["daysPerTurn"]} if info.clock else {}
    initial, increment = clock["limit"], clock["increment"]
    total = initial + 40 * increment
    return {"clock": {"initial": initial, "increment": increment, "totalTime": total}}


def _centiseconds_left(game: GameRecord) -> list[int]:
    """The mover's time after each move. One made before the clocks ran shows the full time."""
    full = [starting_time(each) if each else 0 for each in map(game.info.clock_of, (0, 1))]
    left = (full[move.seat] if move.clock is None else move.clock for move in game.moves)
    return [round(100 * seconds) for seconds in left]


def _in_san(game: GameRecord) -> str:
    """With python-chess, since an installation for clients alone has no compiled rules."""
    board = chess.Board(game.info.start or mapping.START, chess960=mapping.is_chess960(game.info))
    return " ".join(board.san_and_push(chess.Move.from_uci(each.move)) for each in game.moves)
