import chess

from tests.support.lichess import CLOCK, play


async def test_a_rated_game_from_a_drawn_start(gateway):
    white, black, game = await gateway.game(rated=True, variant="chess960")
    stream = await black.follow(game)
    full = stream.received[0]
    assert (full["variant"]["key"], full["variant"]["name"]) == ("chess960", "Chess960")
    assert full["perf"]["name"] == "Chess960"
    assert chess.Board(full["initialFen"], chess960=True).chess960_pos() is not None
    await play([white, black], game, "e2e4 e7e5")
    await black("bots.resign_game", game)
    await stream.until(status="resign")
    perfs = (await white("account.get"))["perfs"]
    assert (perfs["chess960"]["games"], perfs["blitz"]["games"]) == (1, 0)


async def test_castling_is_the_king_taking_its_rook_and_is_exported(gateway):
    fen = "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w KQkq - 0 1"
    alice, bob = await gateway.bot("alice"), await gateway.bot("bob")
    terms = {"color": "white", "variant": "chess960", "position": fen, **CLOCK}
    game = (await alice("challenges.create", "bob", False, **terms))["id"]
    assert (await bob.event("challenge"))["variant"]["key"] == "chess960"
    await bob("bots.accept_challenge", game)
    await alice.event("gameStart")
    stream = await bob.follow(game)
    await play([alice, bob], game, "b1h1 b8a8")
    await stream.until(moves="b1h1 b8a8")
    exported = await alice("games.export", game, as_pgn=False)
    assert (exported["variant"], exported["moves"]) == ("chess960", "O-O O-O-O")
    assert '[Variant "Chess960"]' in await alice("games.export", game, as_pgn=True)
