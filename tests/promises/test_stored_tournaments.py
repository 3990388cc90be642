"""A tournament's log, as any release stored it, must give the same standings in this one."""

from pathlib import Path

import pytest

from plyhall_server.tournaments.core import events
from plyhall_server.tournaments.core.state import Tournament
from plyhall_server.tournaments.game_tables import result_of
from plyhall_server.tournaments.results.documents import document
from plyhall_server.tournaments.results.standings import standings
from tests.promises.test_stored_logs import events_of
from tests.support.tournaments import at_once

FOLDER = Path(__file__).parent / "tournaments"
STANDINGS = {
    "swiss": "p1 1.5, p2 1.5, p5 1, late 1, ai:elo=1300 1, p4 0.5, p3 0",
    "knockout": "p1 2, p2 1, p3 0",
    "ladder": "p1 11, p2 0",
}


def lines_of(name):
    return (FOLDER / f"{name}.jsonl").read_text("utf-8").splitlines()


def replayed(name):
    created, *rest = map(events.decode_event, lines_of(name))
    tournament = Tournament.begin(created)
    for event in rest:
        tournament.apply(event)
    return tournament


@pytest.mark.parametrize("name", STANDINGS)
def test_a_stored_log_gives_the_same_standings(name):
    rows = at_once(standings(replayed(name)))
    assert ", ".join(f"{row.name} {row.points:g}" for row in rows) == STANDINGS[name]


@pytest.mark.parametrize("kind", ["trf", "csv"])
def test_an_export_keeps_its_lines(kind):
    tournament = replayed("swiss")
    text = at_once(document(tournament, at_once(standings(tournament)), kind))
    assert set((FOLDER / f"swiss.{kind}").read_text("utf-8").splitlines()) <= set(text.splitlines())


def test_the_samples_have_every_kind_of_event():
    stored = {type(events.decode_event(line)) for name in STANDINGS for line in lines_of(name)}
    assert stored == set(events.Event.__subclasses__())


def test_a_stored_table_gives_the_same_result_and_keeps_its_id():
    assert result_of(events_of("tournament-game")) == events.Result(
        scores=(1, 0.5, 0), reason="resignation", absent=(2,), moves=0, berserk=(0,)
    )
    tournament = Tournament.begin(events.decode_event(lines_of("swiss")[0]))
    assert (tournament.id, tournament.table_id(7)) == ("7axzyxatxubc", "ntmjgj2c7c5q")
