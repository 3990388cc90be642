"""The review of hold'em over the wire. It must tell nothing of cards that were folded."""

import json

import pytest

from plyhall_games.builtin.holdem.cards import card_text

# Seat 1 folds the first hand, and the second is checked down.
MOVES = ["fold", "call", *["check"] * 7]


@pytest.fixture
async def finished(stopped_server):
    server = await stopped_server.start(workers=1, limits={"showdown_seconds": 0})
    alice, bob, table = await server.pair("holdem:hands=2")
    live = server.services.tables[table].table
    for client, move in zip([alice, bob, alice, *[alice, bob] * 3], MOVES, strict=True):
        turn = await client.until("update", table=table, where=lambda update: "legal" in update)
        await client.send("move", table=table, turn=turn["turn"], move=move)
    await alice.result(table)
    return alice, bob, await server.client("carol"), table, live


async def whole_review(client, table):
    moves = []
    while True:
        part = await client.do("get_review", table=table, after=len(moves))
        moves += part["moves"]
        if "summary" in part:
            return moves, part["summary"]


async def test_each_viewer_gets_the_costs_of_the_cards_that_it_saw(finished):
    *clients, table, live = finished
    shown, fold = live.state.hand.shown, 4
    for viewer, client in zip((0, 1, None), clients, strict=True):
        moves, summary = await whole_review(client, table)
        for ply, move in enumerate(moves):
            is_known = move["seat"] == viewer or (ply > fold and move["seat"] in shown)
            if is_known:
                assert move["cost"] >= 0
                assert sum(each["frequency"] for each in move["options"]) == pytest.approx(1, 0.01)
            else:
                assert set(move) == {"seat", "move", "label", "chances"}
            assert "deal" not in move["move"] or move["label"] == move["move"][:7] + "??"
        for seat, totals in enumerate(summary):
            costs = [move["cost"] for move in moves if move["seat"] == seat and "cost" in move]
            assert totals.get("cost") == (pytest.approx(sum(costs)) if costs else None)
        assert moves[fold]["chances"] == [0.49875, 0.50125]

        file = await client.do("get_record_file", table=table, annotated=True, format="jsonl")
        scored = [move.get("score") is not None for move in json.loads(file["text"])["moves"]]
        assert scored == ["cost" in move for move in moves]


async def test_only_its_holder_can_study_a_folded_hand(finished):
    alice, bob, carol, table, live = finished
    folded = [card_text(card) for card in live.state.earlier[0].holes[0]]
    own = await alice.do("explore", table=table, plies=4, lines=2)
    assert len(own["lines"]) == 2
    assert all(card in json.dumps(own["board"]) for card in folded)
    assert (await alice.do("try_move", table=table, plies=4, move="raise 333"))["move"]["cost"] >= 0
    for client in (bob, carol):
        for plies in (4, 5):
            seen = await client.do("explore", table=table, plies=plies, lines=2)
            assert "lines" not in seen
            assert not any(f'"{card}"' in json.dumps(seen) for card in folded)
        for move in ("fold", "call"):
            refusal = await client.ask("try_move", table=table, plies=4, move=move)
            assert "whose cards you know" in refusal["message"]
        assert (await client.ask("review", table=table, plies=4))["code"] == "not_allowed"

    # Chance may deal a folded card again, or the choices would show which cards are missing.
    deals = await carol.do("explore", table=table, plies=4, moves=["call", "check"])
    assert len(deals["choices"]) == 52
