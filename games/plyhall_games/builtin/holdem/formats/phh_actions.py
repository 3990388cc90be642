"""Turns the actions of a PHH hand into moves, and checks them against the rules."""

import re
from collections import deque
from decimal import Decimal
from typing import NamedTuple

from plyhall_games.builtin.holdem import dealer, notation
from plyhall_games.builtin.holdem.dealer import Move
from plyhall_games.builtin.holdem.hand import HOLE_SIZE, STREETS, Hand
from plyhall_games.builtin.holdem.notation import UNSEEN_TEXT
from plyhall_games.core.errors import GameError, InvalidMove, quoted

_CARD = re.compile(r"(?:10|[2-9tjqka?])[cdhs?]")
_CARDS = rf"(?P<cards>(?: ?{_CARD.pattern}){{1,5}})"
_PLAYER = r"p(?P<player>[0-9]{1,2})"
_FORMS = {
    "deal": re.compile(rf"d dh {_PLAYER}{_CARDS}"),
    "board": re.compile(rf"d db{_CARDS}"),
    "fold": re.compile(rf"{_PLAYER} f"),
    "call": re.compile(rf"{_PLAYER} cc"),
    "raise": re.compile(rf"{_PLAYER} cbr (?P<amount>[0-9]{{1,15}}(?:\.[0-9]{{0,12}})?)"),
    "show": re.compile(rf"{_PLAYER} sm(?: -|{_CARDS})"),
    "muck": re.compile(rf"{_PLAYER} sm"),
}


class _Action(NamedTuple):
    text: str
    kind: str
    seat: int | None
    cards: list[str]
    amount: Decimal


def amounts_in(texts: list[str]) -> list[Decimal]:
    return [action.amount for action in _parsed(texts)]


def moves_of(hand: Hand, texts: list[str], scale: int) -> tuple[list[str], Hand]:
    """The moves, and the hand after them, which may be unfinished. Raises `GameError`."""
    script, moves = _Script(_parsed(texts), len(hand.stacks), scale), []
    while hand.stage != "over" and (move := script.next_move(hand)):
        moves.append(notation.move_text(move))
        hand = dealer.after(hand, move)
    script.require_done(hand)
    return moves, hand


def _parsed(texts: list[str]) -> list[_Action]:
    actions = []
    for text in texts:
        if not (words := " ".join(text.partition("#")[0].lower().split())):
            continue
        matches = ((kind, form.fullmatch(words)) for kind, form in _FORMS.items())
        kind, found = next((each for each in matches if each[1]), ("", None))
        if found is None:
            raise GameError(f"{quoted(text)} is not an action of no-limit hold'em")
        parts = found.groupdict()
        seat = int(parts["player"]) - 1 if "player" in parts else None
        cards = [UNSEEN_TEXT if "?" in c else c for c in _CARD.findall(parts.get("cards") or "")]
        actions.append(_Action(text, kind, seat, cards, Decimal(parts.get("amount", 0))))
    return actions


class _Script:
    """Gives out a hand's actions as the rules call for them.

    Files differ in when cards are shown, so only the bets and the board are taken in their order.
    """

    def __init__(self, actions: list[_Action], players: int, scale: int) -> None:
        self._scale = scale
        self._holes: list[list[str]] = [[] for _ in range(players)]
        self._showdown: dict[int, _Action] = {}
        self._in_order: deque[_Action] = deque()
        for action in actions:
            if action.seat is None:
                self._in_order += [action._replace(cards=[card]) for card in action.cards]
            elif not 0 <= action.seat < players:
                raise GameError(f"{quoted(action.text)}: the players are p1 to p{players}")
            elif action.kind == "deal":
                self._holes[action.seat] += action.cards
                if len(self._holes[action.seat]) > HOLE_SIZE:
                    raise GameError(f"{quoted(action.text)}: a player is dealt two cards")
            elif action.kind in ("show", "muck"):
                self._showdown[action.seat] = action
            else:
                self._in_order.append(action)
        for cards in self._holes:
            cards += [UNSEEN_TEXT] * (HOLE_SIZE - len(cards))

    def next_move(self, hand: Hand) -> Move | None:
        """`None` where the history stops."""
        if hand.stage == "holes":
            seat = hand.waiting[0]
            card = self._holes[seat][len(hand.holes[seat])]
            return notation.parse_dealers_move(hand, f"deal {seat + 1} {card}")
        if hand.stage == "showdown":
            return self._show_or_muck(hand, hand.waiting[0])
        is_due = bool(self._in_order) and self._in_order[0].seat == hand.actor
        if not is_due and hand.actor is not None and not (hand.to_call or hand.raise_range):
            return dealer.CHECK  # It is the only move, and poker sites leave it out.
        if not self._in_order:
            return None
        action = self._in_order.popleft()
        try:
            if not is_due:
                due = f"the {STREETS[hand.street]}" if hand.actor is None else f"p{hand.actor + 1}"
                raise InvalidMove(f"it is out of turn, as {due} is next")
            return self._bet_or_card(hand, action)
        except InvalidMove as error:
            raise GameError(f"{quoted(action.text)}: {error}") from None

    def require_done(self, hand: Hand) -> None:
        # A player who is all-in may muck only after seeing the board, and here does so before.
        was_mucked = any(play.kind == "muck" for play in hand.plays)
        for action in self._in_order:
            if action.seat is not None or not (was_mucked or hand.stage == "showdown"):
                raise GameError(f"{quoted(action.text)} comes after the betting is over")

    def _bet_or_card(self, hand: Hand, action: _Action) -> Move:
        if action.seat is None:
            return notation.parse_dealers_move(hand, f"{STREETS[hand.street]} {action.cards[0]}")
        total = f" {int(action.amount * self._scale)}" if action.kind == "raise" else ""
        return notation.parse_bet(hand, action.kind + total, allows_open_fold=True)

    def _show_or_muck(self, hand: Hand, seat: int) -> Move | None:
        action = self._showdown.get(seat)
        choices = (action.cards if action else [], self._holes[seat])
        cards = next(("".join(each) for each in choices if each and UNSEEN_TEXT not in each), None)
        if cards and not (action and action.kind == "muck"):
            return notation.parse_dealers_move(hand, f"show {seat + 1} {cards}")
        is_settled = (action and action.kind == "muck") or any(
            each.kind == "show" and UNSEEN_TEXT not in each.cards
            for each in self._showdown.values()
        )
        return Move("muck", seat=seat) if is_settled else None
