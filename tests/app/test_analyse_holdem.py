import pytest

BOARD = ("--board", "Ks 8d 5c 3h 2s")
NUTS_OR_AIR = ("--range", "AA, 76s, 7c6d, 7d6c", "--range", "QQ")
RIVER = ("analyse", "holdem", *BOARD, *NUTS_OR_AIR, "--stack", 100, "--bets", "", "--depth", 50)
HAND = """variant = "NT"
antes = [0, 0]
blinds_or_straddles = [50, 100]
min_bet = 100
starting_stacks = [10000, 10000]
actions = ["d dh p1 AsAd", "d dh p2 ????", "p2 cbr 300", "p1 f"]
"""


def test_a_river_is_solved_from_its_ranges(command):
    (result,) = command.json(*RIVER)
    assert result["exploitability"] < 0.005
    assert result["strategy"] == pytest.approx({"check": 0.25, "raise 100": 0.75}, abs=0.01)
    assert (result["move"], round(result["score"], -2)) == ("raise 100", 7500)
    assert result["hands"]["AsAd"]["values"]["raise 100"] == pytest.approx(150, abs=2)


def test_the_table_is_of_the_decision_after_the_moves(command):
    first, *_, heading, everything, queens = command.run(*RIVER, "--moves", "bet 100").splitlines()
    assert first.startswith("The second player is to act")
    assert heading.split() == ["Hands", "Combos", "fold", "call", "100", "Value"]
    assert queens.split()[:4] == ["QQ,", "one", "pair", "6.0"]
    assert queens.split()[5] in ("49%", "50%", "51%")
    assert everything.startswith("All")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "give a river with --board and --range"),
        (BOARD, "give --range twice"),
        (NUTS_OR_AIR, "5 cards, not 0"),
        (("--board", "KsKs5c3h2s", *NUTS_OR_AIR), "Ks appears twice"),
        ((*BOARD, "--range", "KsKd", "--range", "any"), "a range is empty"),
        ((*BOARD, "--range", "AsAd", "--range", "AsQd"), "shares a card"),
        ((*BOARD, "--range", "AX", "--range", "any"), "is not a hand"),
        ((*BOARD, *NUTS_OR_AIR, "--bets", "half"), "percentages of the pot"),
        ((*BOARD, *NUTS_OR_AIR, "--moves", "check check"), "the hand is over"),
        ((*BOARD, *NUTS_OR_AIR, "--moves", "bet 9999"), "cannot raise to 9999"),
    ],
)
def test_a_river_that_cannot_be_solved_is_refused(command, arguments, cause):
    assert cause in command.complaint("analyse", "holdem", *arguments)


def test_a_hand_is_analysed_from_its_moves(command):
    moves = "deal 2 ?? deal 1 As deal 2 ?? deal 1 Ad"
    output = command.run("analyse", "holdem", "--moves", moves)
    assert "Best move for Seat 1: raise to" in output
    assert output.splitlines()[-1].endswith("fold (0%)")


def test_a_hand_history_is_reviewed_where_its_cards_are_known(command):
    (review,) = command.json("review", command.write("hand.phh", HAND))
    unknown, folded = review["moves"][-2:]
    assert (unknown["cost"], unknown["best"]) == (None, None)
    assert (folded["mark"], folded["best"][:5]) == ("blunder", "raise")
    assert 5 < folded["cost"] < 30
