from collections import Counter
from itertools import combinations

import pytest

from plyhall_protocol.errors import RequestError
from plyhall_server.tournaments.core import commands, events
from plyhall_server.tournaments.core.arena_sheet import Sheet
from plyhall_server.tournaments.core.events import STAND_IN, Result
from plyhall_server.tournaments.core.state import Tournament
from plyhall_server.tournaments.pairing import schedule
from plyhall_server.tournaments.pairing.round_robin import berger_round
from tests.support.tournaments import BLACK_WINS, DRAW, WHITE_WINS, Simulation, by_seed


def meetings(event):
    games = event.state.games.values()
    return Counter(frozenset(two) for game in games for two in combinations(game.players, 2))


def test_the_berger_table_for_six_is_fides():
    rounds = [" ".join(f"{w + 1}-{b + 1}" for w, b in berger_round(6, n)) for n in range(5)]
    assert rounds == ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]


@pytest.mark.parametrize(("players", "late"), [(2, 0), (5, 0), (8, 0), (5, 1), (6, 1), (4, 3)])
async def test_in_a_round_robin_everyone_meets_everyone_once(players, late):
    event = await Simulation("round-robin", players).start()
    for number in range(late):
        event.do(commands.Enter(f"p{90 + number}", 2600))
    await event.play_out()
    everyone = combinations(event.state.entries, 2)
    assert meetings(event) == Counter(map(frozenset, everyone))
    assert [row.points for row in event.standings()] == list(range(players + late))[::-1]


async def test_a_double_round_robin_swaps_the_colours():
    event = await (await Simulation("round-robin", 4, rounds=6).start()).play_out()
    assert len({game.players for game in event.state.games.values()}) == 12


async def test_a_round_robin_forfeits_the_withdrawn_and_skips_a_forbidden_pair():
    event = Simulation("round-robin", 4)
    event.do(commands.Forbid(("p2", "p3"), by="org"))
    await event.start()
    event.do(commands.Withdraw("p1"))
    await event.play_out()
    assert {row.name: row.points for row in event.standings()} == {
        "p1": 1,
        "p2": 2,
        "p3": 2,
        "p4": 0,
    }


@pytest.mark.parametrize("players", [2, 3, 6, 8, 13])
async def test_in_a_knockout_the_best_seeds_meet_last(players):
    event = await (await Simulation("knockout", players).start()).play_out()
    assert sum(not game.pairing.bye for game in event.state.games.values()) == players - 1
    assert list(event.ranks().values()) == [1, 2, 3, 3, 5, 5, 5, 5, 9, 9, 9, 9, 9][:players]
    assert list(event.ranks()) == list(event.state.entries)
    assert event.export("trf").count("\n001 ") == players


@pytest.mark.parametrize(
    ("results", "winner"),
    [
        ([DRAW, WHITE_WINS, DRAW], "p2"),
        ([DRAW, WHITE_WINS, WHITE_WINS, BLACK_WINS], "p1"),
        ([DRAW, DRAW, DRAW, DRAW], "p1"),
        ([DRAW, DRAW, DRAW, WHITE_WINS], "p2"),
    ],
)
async def test_a_drawn_tie_goes_to_two_games_and_then_a_decider(results, winner):
    event = await Simulation("knockout", 2).start()
    for leg, scores in enumerate(results):
        assert event.boards == [("p2", "p1") if leg % 2 else ("p1", "p2")]
        await event.play_round(lambda _, scores=scores: scores)
    assert event.state.status == "over" and event.standings()[0].name == winner


async def test_a_knockout_refuses_what_would_redraw_its_bracket():
    event = await Simulation("knockout", 4).start()
    await event.play_round()
    with pytest.raises(RequestError, match="who went through cannot change"):
        event.do(commands.SetResult(1, BLACK_WINS, by="org"))
    with pytest.raises(RequestError, match="bracket has been drawn"):
        event.do(commands.Enter("late", 1500))


async def test_after_a_double_forfeit_the_next_opponent_has_a_bye():
    event = await Simulation("knockout", 8).start()
    event.end(event.state.games[1], (0, 0), absent=(0, 1))
    await event.play_out()
    assert [g.players for g in event.state.games.values() if g.pairing.bye] == [("p4",)]
    assert event.standings()[0].name == "p2"


@pytest.mark.parametrize("format", ["swiss", "round-robin"])
@pytest.mark.parametrize(("players", "seats"), [(9, 3), (14, 4), (20, 6)])
async def test_tables_of_several_are_balanced(format, players, seats):
    event = await (await Simulation(format, players, seats=seats, rounds=4).start()).play_out()
    games = event.state.games.values()
    for number in range(1, 5):
        seated = [name for game in games if game.round == number for name in game.players]
        assert sorted(seated) == sorted(event.state.entries)
    assert max(Counter(g.players for g in games if g.pairing.bye).values(), default=1) == 1
    assert max(max(entry.seat_counts) for entry in event.state.entries.values()) <= 2
    assert max(meetings(event).values()) <= (
        1 if seats == 3 and format != "swiss" else seats // 2 + 1
    )
    assert event.replayed() == event.state


async def test_the_ai_fills_the_seats_of_a_short_table():
    event = await Simulation("swiss", 4, seats=3, bye_level=2).start()
    assert Counter(name for board in event.boards for name in board)[STAND_IN] == 2
    assert STAND_IN not in (await event.play_out()).ranks()


@pytest.mark.parametrize(("players", "seats"), [(3, 3), (4, 3), (10, 3), (11, 4), (30, 6)])
async def test_a_knockout_of_larger_tables_ends_with_one_final(players, seats):
    event = await (await Simulation("knockout", players, seats=seats).start()).play_out()
    assert len(event.state.games_of_round(event.state.round)) == 1
    assert event.ranks()["p1"] == 1 and list(event.ranks().values()).count(1) == 1


def arena_points(games):
    """Each game is W, D or L, with B for berserk, A for an agreed draw, and its length in moves."""
    sheet = Sheet()
    for game in games.split():
        letters = game.rstrip("0123456789")
        result = Result(
            scores={"W": WHITE_WINS, "D": DRAW, "L": BLACK_WINS}[letters[0]],
            reason="agreement" if "A" in letters else "",
            moves=int(game.removeprefix(letters) or 40),
            berserk=(0,) if "B" in letters else (),
        )
        sheet = sheet.after(result, 0, 1500)
    return list(sheet.recent)


@pytest.mark.parametrize(
    ("games", "points"),
    [
        ("W W D", [2, 2, 2]),
        ("W W W W L W", [2, 2, 4, 4, 0, 2]),
        ("WB WB WB LB", [3, 3, 5, 0]),
        ("WB6 WB7", [2, 3]),
        ("DA9 W DA10", [0, 2, 1]),
        ("D20 D20 L D20 D30 W D20", [1, 0, 0, 0, 1, 2, 1]),
    ],
)
def test_an_arena_scores_as_lichess_does(games, points):
    assert arena_points(games) == points


async def test_an_arena_pairs_those_who_are_present_until_its_bell():
    event = Simulation("arena", 7, minutes=1, pause=2)
    event.offline = {"p7"}
    await event.start()
    first = set(map(frozenset, event.boards))
    assert first == {frozenset(two.split()) for two in ("p1 p2", "p3 p4", "p5 p6")}
    event.do(commands.Withdraw("p5"))
    event.do(commands.Withdraw("p6"))
    await event.play_round()
    assert not event.boards
    await event.advance(2)
    assert len(event.boards) == 2 and not first & set(map(frozenset, event.boards))
    event.do(commands.ExtendArena(30, by="org"))
    await event.advance(87)
    running = event.state.games[4]
    await event.advance(1)
    event.end(running, WHITE_WINS)
    assert event.state.status == "over" and len(event.state.games) == 3
    assert sum(row.points for row in event.standings()) == 6


async def test_a_correction_in_an_arena_recounts_the_streak():
    event = await Simulation("arena", 2, minutes=5).start()
    for _ in range(3):
        await event.play_round()
    assert event.standings()[0].points == 8 and event.standings()[0].streak
    assert event.state.entries["p1"].seat_counts == (2, 2)
    event.do(commands.SetResult(2, by_seed(event.state.games[2])[::-1], by="org"))
    assert [row.results for row in event.standings()] == [("2", "0", "2"), ("0", "2", "0")]


async def test_a_ladder_counts_the_latest_games_and_restarts_from_a_checkpoint(monkeypatch):
    monkeypatch.setattr(schedule, "GAMES_PER_CHECKPOINT", 50)
    event = await Simulation("arena", 2).start()
    for _ in range(130):
        await event.play_round(lambda _: WHITE_WINS)
    assert [row.points for row in event.standings()] == [100, 100]
    assert len(event.state.games) < 50 and event.state.game_count == 131
    last = max(i for i, each in enumerate(event.log) if isinstance(each, events.Checkpoint))
    restored = Tournament.begin(event.log[0])
    for each in event.log[last:]:
        restored.apply(each)
    assert (restored.entries, restored.games) == (event.state.entries, event.state.games)


async def test_a_ladder_never_has_the_ai_play_itself():
    event = Simulation("arena", 0)
    for level in (1, 2):
        event.do(commands.Enter(f"ai:level={level}", 1500, level))
    assert not (await event.start()).boards
    event.do(commands.Enter("ann", 1500))
    await event.advance()
    assert "ann" in event.boards[0]


async def test_an_arena_seats_tables_of_several():
    event = await Simulation("arena", 7, seats=3, minutes=5).start()
    await event.play_round()
    assert len(event.boards) == 2 and any("p7" in board for board in event.boards)
    assert sum(row.points for row in event.standings()) == 6
