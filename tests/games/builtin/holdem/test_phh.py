import io
import random

import pytest
from pokerkit import HandHistory

from plyhall_games.builtin.holdem.hand import seats_after
from plyhall_games.builtin.holdem.hand_log import hand_log
from plyhall_games.catalog import load_game
from plyhall_games.core.text_files import BadFile
from plyhall_games.record_formats import format_named, read_games
from plyhall_games.records.record import record_from
from tests.support.holdem import last_state, random_game
from tests.support.record_files import PHH, gist

NAMES = ["Müller", 'O"Neil\\', "a\nb\x7f", "d", "e", "f"]


def saved(tmp_path, text, name="hand.phh", encoding="utf-8"):
    (path := tmp_path / name).write_bytes(text.encode(encoding))
    return path


def written(spec, seed, viewer, suffix="phhs"):
    """A random game as a viewer's file, and its hands."""
    game = load_game(spec)
    steps = list(random_game(game, seed))
    moves = [{"move": game.describe(state, move, viewer)} for state, move in steps]
    fields = {"game": spec, "players": NAMES[: len(game.facts.seats)], "moves": moves}
    end = last_state(game, steps)
    return format_named(suffix).begin_file()(record_from(fields)), [*end.earlier, end.hand]


def final_stacks(history):
    *_, state = history
    assert not state.status
    return state.stacks


def test_a_hand_with_a_big_blind_ante_and_unknown_cards_is_read(tmp_path):
    (played,) = read_games(saved(tmp_path, PHH))
    assert (played.record.players, played.record.utilities) == (
        ["Müller", "Bo", "Cy"],
        [550, -50, -500],
    )
    assert list(played.last_state.hand.stacks) == final_stacks(HandHistory.loads(PHH))


@pytest.mark.parametrize(
    ("spec", "viewer"),
    [
        ("holdem:hands=12", 0),
        ("holdem:hands=8,players=6,ante=5", None),
        ("holdem:mode=sit-and-go,players=5,stack=900,level=1,ante=25", 3),
    ],
)
def test_what_is_written_is_read_alike_by_pokerkit_and_by_us(spec, viewer, tmp_path):
    text, hands = written(spec, 3, viewer)
    theirs = HandHistory.load_all(io.BytesIO(text.encode()))
    ours = read_games(saved(tmp_path, text, "hands.phhs"))
    for hand, history, played in zip(hands, theirs, ours, strict=True):
        order = seats_after(hand.stakes.button, hand.stakes.stacks)
        stacks = [hand.stacks[seat] for seat in order]
        assert final_stacks(history) == history.finishing_stacks == stacks
        assert list(played.last_state.hand.stacks) == stacks
        assert played.record.players == history.players == [NAMES[seat] for seat in order]
        seen = hand.seen_by(viewer)
        assert list(played.last_state.hand.holes) == [seen.holes[seat] for seat in order]


def test_a_single_hand_is_a_phh_file_with_no_heading():
    text, (hand,) = written("holdem:hands=1", 0, 0, "phh")
    assert final_stacks(HandHistory.loads(text)) == list(hand.stacks[::-1])


def test_a_hand_that_pokerkit_writes_is_read(tmp_path):
    text = HandHistory.dumps_all([HandHistory.loads(PHH)] * 2)
    assert gist(saved(tmp_path, text, "two.phhs")) == gist(saved(tmp_path, PHH)) * 2


@pytest.mark.parametrize(
    ("text", "name", "encoding"),
    [
        ("Friday's big hand\n\n" + PHH, "a.phh", "utf-8"),
        (PHH.replace("\n", "\r\n\r\n"), "a.PHH", "utf-8-sig"),
        (PHH.replace("cbr", "CBR").replace("Kd7s2h", "KD 7S 2H"), "a.phh", "utf-16"),
        (PHH.replace("variant = 'NT'", "Variant='nt'"), "a.txt", "cp1252"),
        ("[1]\n" + PHH, "a.toml", "utf-8"),
    ],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(text, name, encoding, tmp_path):
    assert gist(saved(tmp_path, text, name, encoding)) == gist(saved(tmp_path, PHH))


def test_joined_files_are_two_hands(tmp_path):
    assert gist(saved(tmp_path, PHH * 2, "both.phh")) == gist(saved(tmp_path, PHH)) * 2


def test_money_is_counted_in_cents_and_a_stack_may_be_unknown(tmp_path):
    text = """variant = "NT"
    antes = [0, 0]
    blinds_or_straddles = [0.25, 0.5]
    min_bet = 0.5
    starting_stacks = [inf, 20.10]
    actions = ["p2 cbr 1.5", "p1 cc", "d db 2c3c4c", "p1 f"]"""
    (played,) = read_games(saved(tmp_path, text))
    assert played.record.utilities == [-150, 150]


def test_a_blind_that_is_posted_out_of_turn_is_live_and_changes_no_turn(tmp_path):
    text = """variant = "NT"
    antes = [0, 0, 0, 0]
    blinds_or_straddles = [1, 2, 0, -2]
    min_bet = 2
    starting_stacks = [200, 200, 200, 200]
    actions = ["d dh p1 ????", "d dh p2 ????", "d dh p3 ????", "d dh p4 ????",
      "p3 f", "p4 cc", "p1 cbr 8", "p2 f", "p4 f"]"""
    (played,) = read_games(saved(tmp_path, text))
    assert played.record.utilities == [4, -2, 0, -2]
    assert hand_log(played.last_state.hand)[2].text == "posts a blind out of turn, 2"
    again = HandHistory.loads(format_named("phh").begin_file()(played.record))
    assert final_stacks(again) == final_stacks(HandHistory.loads(text)) == [204, 198, 200, 198]


def test_a_trimmed_ante_that_nobody_matches_is_returned(tmp_path):
    text = "ante_trimming_status = true\n" + PHH
    (played,) = read_games(saved(tmp_path, text))
    assert played.record.utilities == [520, -20, -500]
    assert list(played.last_state.hand.stacks) == final_stacks(HandHistory.loads(text))


def test_an_unfinished_hand_has_no_result(tmp_path):
    (played,) = read_games(saved(tmp_path, PHH.partition("  'p2 f'")[0] + "]"))
    assert (played.record.scores, played.last_state.hand.actor) == (None, 1)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("'NT'", "'PO'", "1: only no-limit hold'em (NT) is read, and this is 'PO'"),
        ("min_bet = 20", "min_bet = twenty", "4: this is not valid TOML"),
        ("min_bet = 20", "", "1: the hand has no min_bet"),
        ("min_bet = 20", "min_bet = nan", "1: min_bet must hold numbers"),
        ("min_bet = 20", "min_bet = 1e999999999", "1: min_bet must be from 0"),
        ("[0, 30, 0]", "[0, 30]", "1: antes has 2 items, for 3 players"),
        ("[500, 900, 2000]", str([9] * 9), "1: hold'em here has 2 to 6 players"),
        ("cbr 60", "cbr 30", "1: 'p3 cbr 30': you cannot raise to 30"),
        ("'p2 f'", "'p3 f'", "1: 'p3 f': it is out of turn, as p2 is next"),
        ("db 9c", "db Ac", "1: 'd db Ac': Ac is dealt twice"),
        ("'p1 sm -'", "'p1 cc'", "1: 'p1 cc' comes after the betting is over"),
        ("'p2 f'", "'p2 sd'", "1: 'p2 sd' is not an action"),
    ],
)
def test_a_bad_hand_is_reported_and_the_next_is_read(old, new, cause, tmp_path):
    bad, good = gist(saved(tmp_path, PHH.replace(old, new) + "[2]\n" + PHH, "a.phhs"))
    assert bad.startswith(cause)
    assert [good] == gist(saved(tmp_path, PHH))


def test_a_huge_hand_is_refused(tmp_path):
    with pytest.raises(BadFile, match="over 100,000 characters"):
        gist(saved(tmp_path, "actions = [\n" + "'p1 cc',\n" * 20_000))


def test_damage_gives_a_hand_or_a_message(tmp_path):
    rng, hands = random.Random(0), []
    pieces = ["", "0", "-", ".5", "?", "??", "p2", "p0", "sm", "inf", "[]", "true", "'", "1e-99"]
    for number in range(600):
        start = rng.randrange(15, len(PHH))
        damaged = PHH[:start] + rng.choice(pieces) + PHH[start + rng.randint(0, 3) :]
        hands.append(f"[{number}]\n{damaged}\n")
    found = gist(saved(tmp_path, "".join(hands), "a.phhs"))
    assert len(found) == 600
    assert 30 < sum(isinstance(each, tuple) for each in found) < 570
