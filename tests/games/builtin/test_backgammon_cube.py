import random
import re

import pytest

from plyhall_games.builtin.backgammon.state import Phase
from plyhall_games.catalog import canonical_spec, load_game
from plyhall_games.checks.conformance import check_game
from plyhall_games.core.errors import InvalidMove, InvalidPosition, UnknownGame
from plyhall_games.core.game import CHANCE, state_after
from tests.support.backgammon import gnubg, position, random_match

MONEY, MATCH = "cube=true", "match=5"
OPENING = "31 8/5 6/5"
WHITE_WINS_ONE = f"{OPENING} roll 21 13/10 double drop"
BLACK_WINS_ONE = f"{OPENING} double drop"
VARIANTS = [MONEY, "beavers=true,cube=true,jacoby=true", MATCH, "cube=false,match=2", "match=1"]


def after(options, moves, start=None):
    game = load_game(f"backgammon:{options}")
    start = start and game.position_text(start)
    return game, state_after(game, start, game.split_moves(moves))


@pytest.mark.parametrize("options", VARIANTS)
def test_each_variant_conforms_and_knows_its_spec(options):
    game = load_game(spec := f"backgammon:{options}")
    check_game(game, playouts=3)
    assert game.rules.spec == canonical_spec(spec) == spec


@pytest.mark.parametrize(
    ("options", "spec"),
    [
        ("cube=true,match=7", "backgammon:match=7"),
        ("cube=false,jacoby=False", "backgammon"),
        ("cube=TRUE", "backgammon:cube=true"),
    ],
)
def test_the_same_rules_have_one_spec(options, spec):
    assert canonical_spec(f"backgammon:{options}") == spec


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("match=26", "between 1 and 25"),
        ("match=-1", "between 1 and 25"),
        ("cube=maybe", "true or false"),
        ("match=5,jacoby=true", "money play"),
        ("beavers=true", "money play"),
        ("crawford=false", "rule of matches"),
    ],
)
def test_options_that_make_no_sense_are_refused(options, cause):
    with pytest.raises(UnknownGame, match=cause):
        load_game(f"backgammon:{options}")


def test_only_the_owner_of_the_cube_is_asked():
    game, state = after(MONEY, OPENING)
    assert (game.player(state), game.actions(state)) == (1, ("roll", "double"))
    game, state = after(MONEY, f"{OPENING} double")
    assert (game.player(state), game.actions(state)) == (0, ("take", "drop"))
    game, state = after(MONEY, f"{OPENING} double take 21 13/10")
    assert (state.cube, game.player(state), game.actions(state)) == (2, 0, ("roll", "double"))
    game, state = after(MONEY, f"{OPENING} double take 21 13/10 No double 21 13/10")
    assert game.player(state) == CHANCE


@pytest.mark.parametrize(
    ("options", "moves", "white", "reason"),
    [
        (MONEY, "double pass", -1, "dropped double"),
        (MONEY, "double take 21 13/10 redouble drop", 2, "dropped double"),
        (f"{MONEY},beavers=true", "double beaver 21 13/10 double drop", 4, "dropped double"),
        (MONEY, "double take 21 concede gammon accept", 4, "conceded gammon"),
        (MONEY, "concede backgammon", 3, "conceded backgammon"),
        (f"{MONEY},jacoby=true", "concede single", 1, "concession"),
        ("", "21 concede single reject concede gammon accept", 2, "conceded gammon"),
        ("", "White concedes single", -1, "concession"),
        ("match=2", "concede gammon", 1, "conceded gammon (match score 2-0)"),
    ],
)
def test_endings(options, moves, white, reason):
    game, state = after(options, f"{OPENING} {moves}")
    assert (game.utility(state), game.end_reason(state)) == ((white, -white), reason)


@pytest.mark.parametrize(
    ("options", "cube", "points"),
    [(MONEY, "roll", 2), (MONEY, "double take", 4)]
    + [(f"{MONEY},jacoby=true", *each) for each in (("roll", 1), ("double take", 4))],
)
def test_a_gammon_is_multiplied_by_the_cube(options, cube, points):
    game = load_game(f"backgammon:{options}")
    start = game.rules.before_roll(position({1: 1}, {6: 15}))
    _, rolled = after(options, f"{cube} 21", start)
    assert game.forfeit(rolled, 1, "time") == (points, -points)
    assert game.utility(game.successor(rolled, "1/off")) == (points, -points)


@pytest.mark.parametrize(
    ("options", "moves", "cause"),
    [
        ("", "21 double", "no cube"),
        (MONEY, "roll 21 double", "too late"),
        (MONEY, "21", "choose roll or double"),
        (MONEY, "double beaver", "choose take or drop"),
        (MONEY, "double take 21 13/10 roll 21 13/10 double", "other side owns"),
        (MONEY, "double concede single", "answer the double"),
        (MONEY, "concede", "say how much"),
        (MONEY, "concede single concede single", "accept or decline"),
        (MONEY, "concede gammon reject concede single", "has been declined"),
        (MONEY, "White concedes backgammon", "not a legal move"),
        (MONEY, "roll 21 White concedes backgammon", "not a play"),
        ("match=2", "double take 21 13/10 21 double", "the cube is dead"),
        ("match=2", f"double drop {OPENING} double", "Crawford"),
    ],
)
def test_a_refusal_names_its_cause(options, moves, cause):
    with pytest.raises(InvalidMove, match=cause):
        after(options, f"{OPENING} {moves}")


def test_a_gammon_that_is_saved_cannot_be_conceded():
    with pytest.raises(InvalidMove, match="no longer lose a gammon"):
        after("", "concede gammon", position({6: 14}, {1: 2}, "21"))


@pytest.mark.parametrize(
    ("options", "score", "is_crawford", "player"),
    [("match=3", (2, 0), True, CHANCE), ("match=3,crawford=false", (2, 0), False, 1)],
)
def test_the_game_after_reaching_match_point(options, score, is_crawford, player):
    game, state = after(options, f"{WHITE_WINS_ONE} {WHITE_WINS_ONE} {OPENING}")
    assert (state.score, state.is_crawford, game.player(state)) == (score, is_crawford, player)


def test_there_is_one_crawford_game():
    crawford = f"{WHITE_WINS_ONE} {WHITE_WINS_ONE} 31 concede single accept"
    game, state = after("match=3", f"{crawford} {OPENING}")
    assert (state.score, game.actions(state)) == ((2, 1), ("roll", "double"))
    game, state = after("match=3", f"{crawford} {BLACK_WINS_ONE}")
    assert (state.score, state.is_crawford, game.episode(state)) == ((2, 2), False, 4)
    assert "Match to 3: White 2, Black 2" in game.view(game.observation(state, 0)).notes


@pytest.mark.parametrize("options", ["", *VARIANTS])
def test_every_position_reads_back(options):
    game = load_game(f"backgammon:{options}")
    for seed in range(4):
        for state, _ in random_match(game, seed):
            offer = state.conceded * (state.phase is Phase.CONCEDING)
            bare = state._replace(game_number=1, last_game=None, conceded=offer)
            assert game.parse_position(game.position_text(state)) == bare


def test_gnu_backgammon_reads_our_ids_as_we_do(tmp_path):
    game, state = after(MATCH, f"{WHITE_WINS_ONE} {OPENING} double take 21 13/10 roll 65")
    ours = game.position_text(state)
    commands = ["set player 0 human", f"set gnubgid {ours}", "show cube", "show score"]
    output = gnubg(tmp_path, *commands, "set player 1 name White", "show board")
    assert re.findall(r"(?:Position ID|Match ID) *: (\S+)", output)[-2:] == ours.split(":")
    assert re.search(r"gnubg 0, \w+ 1 \(match to 5", output), output
    assert re.search(r"The cube is at 2, and is owned by (?!gnubg)", output), output


@pytest.mark.parametrize(
    ("spec", "fields"),
    [
        ("backgammon:cube=true", "0:0:1:31:0:0:0:0:10"),
        ("backgammon:cube=true", "1:-1:-1:00:0:0:0:0:10"),
        ("backgammon:match=7", "2:1:-1:26:3:1:0:7:10"),
        ("backgammon:match=7", "0:0:1:55:2:6:1:7:10"),
        ("backgammon:match=7", "1:1:1:D:2:4:0:7:10"),
    ],
)
def test_an_xgid_means_what_it_does_to_gnubg(tmp_path, spec, fields):
    game, xgid = load_game(spec), f"XGID=aa--BBB-B---cC---cbd--a-AB:{fields}"
    output = gnubg(tmp_path, "set player 0 human", f"set xgid {xgid}", "show board")
    theirs = game.parse_position(":".join(re.findall(r"(?:n|h) ID *: (\S+)", output)[-2:]))
    # It puts the side on roll at the bottom, and takes a double back.
    if fields.split(":")[2] == "-1":
        theirs = theirs._replace(seat=1, score=theirs.score[::-1], cube_owner=1 - theirs.cube_owner)
    if ":D:" in fields:
        theirs = game.successor(theirs, "double")
    assert game.parse_position(xgid) == game.parse_position(f" {xgid[5:]}\r\n") == theirs


@pytest.mark.parametrize(
    ("xgid", "cause"),
    [
        ("-b----E-C---eE---c-e----B-:0:0:1", "not a whole XGID"),
        ("-b----O-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10", "more than 15"),
        ("-b----E-C---eE---c-e----B-:99:0:1:31:0:0:0:0:10", "goes no higher"),
        ("-b----E-C---eE---c-e----B-:1:1:1:B:0:0:3:0:10", "no raccoons"),
        ("-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:5:10", "backgammon:match=5"),
        ("-A------------------------:0:0:1:31:0:0:0:0:10", "game is over"),
    ],
)
def test_a_bad_xgid_is_refused_with_its_cause(xgid, cause):
    with pytest.raises(InvalidPosition, match=cause):
        load_game("backgammon:cube=true").parse_position(f"XGID={xgid}")


def test_a_match_id_of_another_game_names_the_right_one():
    # The example in GNU Backgammon's manual: 2-4 in a match to 9, with the cube on 2.
    text = "4HPwATDgc/ABMA:QYkqASAAIAAA"
    state = load_game("backgammon:match=9").parse_position(text)
    assert (state.score, state.cube, state.cube_owner, state.dice) == ((4, 2), 2, 1, (5, 2))
    with pytest.raises(InvalidPosition, match="give the game as backgammon:match=9"):
        load_game("backgammon:cube=true").parse_position(text)


@pytest.mark.parametrize("options", ["", *VARIANTS])
def test_a_damaged_match_id_is_refused_or_playable(options):
    game, rng = load_game(f"backgammon:{options}"), random.Random(1)
    texts = [game.position_text(state) for state, _ in random_match(game, 1)]
    for _ in range(500):
        text = list(rng.choice(texts))
        text[rng.randrange(len(text) // 2, len(text))] = rng.choice("ABCIQYgkw48/")
        try:
            state = game.parse_position("".join(text))
        except InvalidPosition:
            continue
        for _ in range(3):
            game.view(game.observation(state, 0))
            if game.is_end(state):
                assert sum(game.utility(state)) == 0
                break
            state = game.successor(state, rng.choice(game.actions(state)))
