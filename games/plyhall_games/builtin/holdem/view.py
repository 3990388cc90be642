"""The table, drawn from an observation."""

from plyhall_games.builtin.holdem.notation import held_text
from plyhall_games.builtin.holdem.observation import Observation
from plyhall_games.core.view import View


def table_view(observation: Observation) -> View:
    hand = observation.hand
    seats = (
        f"Seat {seat + 1}: {held_text(cards)}, stack {hand.stacks[seat]}, bet {hand.bets[seat]}."
        for seat, cards in enumerate(hand.holes)
        if seat in hand.live
    )
    heading = f"Hand {observation.hand_number}. Pot {hand.pot}. {' '.join(observation.board)}"
    return View(notes=(heading.strip(), *seats))
