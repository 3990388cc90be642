"""A poker review's wording."""

import pytest

from plyhall_clients.display import poker_review_text as text
from plyhall_protocol.client.replies import Moved
from plyhall_protocol.client.reviews import Option, ReviewedMove


def call(**verdict):
    return ReviewedMove(0, "call", "call 300", (0.5, 0.5), **verdict)


@pytest.mark.parametrize(
    ("move", "verdict", "answer", "remarks"),
    [
        (call(cost=0), "was sound.", "is sound.", {}),
        (call(cost=0.04), "cost 0.04 BB.", "costs 0.04 BB: close enough.", {1: "-0.04 BB"}),
        (
            call(cost=3.21, mark="mistake"),
            "was a mistake, and cost 3.2 BB.",
            "costs 3.2 BB: a mistake.",
            {1: "? -3.2 BB"},
        ),
    ],
)
def test_a_cost_is_told_in_big_blinds(move, verdict, answer, remarks):
    assert text.verdict_text(move) == f"call 300 {verdict}"
    assert text.answer_text(move) == f"call 300 {answer}"
    assert text.costs([move]) == remarks


def test_the_options_mark_the_move_that_was_made():
    options = Option("call", "call 300", -0.01, 0.25), Option("fold", "fold", 0, 0.75)
    assert text.option_lines(call(cost=0, options=options)) == [
        " Option     BB   AI",
        " fold      0.0  75%",
        ">call 300  0.0  25%",
    ]
    assert (text.option_lines(call()), text.verdict_text(call())) == ([], "call 300 is not judged.")


def test_a_decision_is_placed_by_its_hand_and_by_cards_that_were_shown_later():
    deal = [(-1, f"deal {each}") for each in ("2 ??", "1 As", "2 ??", "1 Kd")]
    flop = [(-1, f"flop {card}") for card in ("2c", "7d", "9c")]
    moves = [*deal, (0, "fold"), *deal, (1, "call"), *flop, (0, "check"), (-1, "show 2 QhQs")]
    found = text.situations([Moved(0, 0, seat, move) for seat, move in moves])
    assert [str(each) for each, (seat, _) in zip(found, moves, strict=True) if seat >= 0] == [
        "Hand 1, As Kd",
        "Hand 2, Qh Qs",
        "Hand 2, As Kd on 2c 7d 9c",
    ]


def test_the_graph_is_filled_by_the_largest_swing():
    assert text.chip_curve([0.5, 0.51, 0.48]) == pytest.approx([0.5, 0.75, 0])
    assert (text.chip_curve([0.25, 0.25]), text.chip_curve([])) == ([0.5, 0.5], [])
