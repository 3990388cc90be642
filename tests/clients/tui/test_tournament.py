from tests.support.screens import person


async def test_a_player_joins_from_the_lobby_and_is_rung_to_the_board(server, monkeypatch):
    olga, bob = await server.operator("olga"), await server.client("bob")
    settings = {
        "game": "chess",
        "format": "arena",
        "minutes": 9,
        "clock": {"base": 120},
        "pause": 60,
    }
    await olga.do("create_tournament", name="Blitz", settings=settings)
    await bob.do("join_tournament", tournament="blitz")
    async with person(server, "ann") as ann:
        bells = []
        monkeypatch.setattr(ann.app, "bell", lambda: bells.append(1))
        await ann.press("left")
        await ann.sees("Blitz open 1 in Chess, arena of 9 minutes")
        await ann.press("enter")
        await ann.sees("You have not joined")
        await ann.press("j")
        await ann.sees("You have joined", "withdraw")
        await ann.press("escape")
        await ann.sees("Invite a friend")

        await olga.do("start_round", tournament="blitz")
        await ann.sees("Waiting for the others", "berserk")
        assert bells
        await ann.press("ctrl+b")
        await ann.sees("1:00", "2:00")
        table = (await bob.until("invitation"))["info"]["table"]
        await bob.do("join", table=table)
        await bob.do("resign", table=table)
        await ann.sees("You will be taken to your next one")
        assert "rematch" not in ann.text
        await ann.press("escape")
        await ann.sees("Your place is 1 of 2, with 2 points")
        await olga.do("announce", tournament="blitz", text="Ten minutes left")
        await ann.sees("olga: Ten minutes left")
        await ann.press("right")
        await ann.sees("ann went berserk")
