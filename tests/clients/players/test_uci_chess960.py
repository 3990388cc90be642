import sys
from pathlib import Path

import pytest

from plyhall_clients.players.bot_api import Turn
from plyhall_clients.players.engines.uci import UciPlayer
from plyhall_clients.players.player import PlayerError
from plyhall_clients.players.specs import parse_player
from tests.support import needs
from tests.support.chess960 import SPEC


def turn(game, start):
    return Turn(game=game, seat=0, position=start, legal_moves=(), history=(), start=start)


async def test_one_engine_plays_both_variants_in_turn():
    player = UciPlayer(parse_player(f"uci:{needs.program('stockfish')},depth=6"), 0.8)
    mate_by_castling = "4rkr1/4p1p1/8/8/8/8/8/6KR w K - 0 1"
    try:
        for game, start, move in [
            (SPEC, mate_by_castling, "g1h1"),
            ("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1", "a1a8"),
        ]:
            await player.begin_game()
            assert (await player.choose(turn(game, start))).move == move
            assert f"> setoption name UCI_Chess960 value {game == SPEC}".lower() in [
                line.lower() for line in player.log_lines()
            ]
    finally:
        await player.close()


@pytest.mark.parametrize("games", [[SPEC], ["chess"]])
async def test_an_engine_without_the_option_is_refused(tmp_path, games):
    script = Path(__file__).with_name("fake_engine.py")
    player = UciPlayer(parse_player(f"uci:{sys.executable} {script},dir={tmp_path}"), 0.8, games)

    async def play():
        await player.begin_game()
        assert games == ["chess"]
        await player.choose(turn(SPEC, None))

    try:
        with pytest.raises(PlayerError, match="no UCI_Chess960 option"):
            await play()
    finally:
        await player.close()
