"""Moves as text: `raise 300`, `deal 1 As`, `show 2 AsKd`. Seats are numbered from 1 here."""

import re
from functools import lru_cache
from typing import Final

import msgspec

from plyhall_games.builtin.holdem.cards import card_text, parse_cards
from plyhall_games.builtin.holdem.dealer import CALL, CHECK, FOLD, Move, dealing
from plyhall_games.builtin.holdem.hand import HOLE_SIZE, PREFLOP, UNSEEN, Hand, Stakes, seats_after
from plyhall_games.core.errors import IllegalMove, InvalidPosition, MalformedMove, quoted

UNSEEN_TEXT: Final = "??"
MAX_CHIPS: Final = 10**15

_AMOUNT = r"(?P<amount>[0-9]{1,3}(?:,[0-9]{3}){1,5}|[0-9]{1,18})"
_RAISE = re.compile(rf"(?:raise|bet|r|b)? ?(?:to )?{_AMOUNT}")
_CALL = re.compile(rf"(?:call|c)(?: {_AMOUNT})?")
_ALL_IN = re.compile(rf"(?:all[- ]?in|a)(?: {_AMOUNT})?")
_FIRST_WORDS = "fold|check|call|raise|bet|all[- ]?in|deal|flop|turn|river|show|muck|leave"
_NEXT_MOVE = re.compile(rf"[,;] ?(?=[a-z])| (?=(?:{_FIRST_WORDS})\b)", re.I)


@lru_cache(maxsize=1024)  # A table writes out every card that could be dealt.
def move_text(move: Move) -> str:
    words = [move.kind]
    if move.amount:
        words.append(str(move.amount))
    if move.seat is not None:
        words.append(str(move.seat + 1))
    if move.cards:
        words.append(held_text(move.cards))
    return " ".join(words)


def held_text(cards: tuple[int, ...]) -> str:
    return "".join(UNSEEN_TEXT if card == UNSEEN else card_text(card) for card in cards)


def move_label(hand: Hand, move: Move) -> str:
    """A move as it is announced at a table: `call 200`, `bet 300`, `raise to 900`."""
    if move.kind == "call":
        return f"call {hand.to_call:,}"
    if move.kind != "raise":
        return move_text(move)
    if move.amount == hand.all_in_total(hand.waiting[0]):
        return f"all-in {move.amount:,}"
    is_bet = hand.street != PREFLOP and not any(hand.bets)
    return f"{'bet' if is_bet else 'raise to'} {move.amount:,}"


def split_moves(text: str) -> list[str]:
    return list(filter(None, _NEXT_MOVE.split(" ".join(text.split()))))


def parse_bet(hand: Hand, text: str, *, allows_open_fold: bool = False) -> Move:
    """The actor's move. A call of nothing is a check. Raises `InvalidMove`."""
    words, to_call = " ".join(text.lower().split()), hand.to_call
    if words in ("fold", "f"):
        if to_call or allows_open_fold:
            return FOLD
        raise IllegalMove("there is no bet to fold to; check instead")
    if words in ("check", "k", "x"):
        if not to_call:
            return CHECK
        raise IllegalMove(f"you cannot check, as there is {to_call} to call")
    if found := _CALL.fullmatch(words):
        if _amount(found, to_call) != to_call:
            raise IllegalMove(f"a call costs {to_call}")
        return CALL if to_call else CHECK
    if found := _ALL_IN.fullmatch(words):
        total = hand.all_in_total(hand.waiting[0])
        if _amount(found, total) != total:
            raise IllegalMove(f"all-in is {total}")
        # Where the others are all-in already, a call risks as much as can be risked.
        is_call = total <= max(hand.bets) or not _has_opponent_with_chips(hand)
        return (CALL if to_call else CHECK) if is_call else _raise_to(hand, total)
    if found := _RAISE.fullmatch(words):
        return _raise_to(hand, _amount(found, 0))
    raise MalformedMove(f"{quoted(text)} is not a move; {_choices(hand)}")


def parse_dealers_move(hand: Hand, text: str) -> Move:
    """A move of the dealer's, as anyone saw it. Raises `InvalidMove`."""
    *words, last = text.split() or [""]
    if hand.stage == "showdown":
        muck = Move("muck", 0, hand.waiting[0])
        if text.split() == move_text(muck).split():
            return muck
        due = muck._replace(kind="show")
    else:
        due = dealing(hand, UNSEEN)._replace(cards=())
    if words != move_text(due).split():
        raise IllegalMove(f"{quoted(text)} is out of turn; next comes {move_text(due)}")
    if due.kind == "deal" and last == UNSEEN_TEXT:
        return due._replace(cards=(UNSEEN,))
    try:
        cards = parse_cards(last)
    except ValueError as error:
        raise MalformedMove(str(error)) from None
    own = set(hand.holes[hand.waiting[0]]) - {UNSEEN} if due.kind == "show" else set()
    if len(cards) != (HOLE_SIZE if due.kind == "show" else 1) or not own <= set(cards):
        raise IllegalMove(f"{quoted(text)} has the wrong cards")
    if repeated := (set(cards) - own) & hand.known_cards():
        raise IllegalMove(f"{card_text(min(repeated))} is dealt twice")
    return due._replace(cards=cards)


def stakes_text(stakes: Stakes) -> str:
    return msgspec.json.encode(stakes._asdict()).decode()


def parse_stakes(text: str, players: int) -> Stakes:
    """The start of a hand from a hand history. Raises `InvalidPosition`."""
    try:
        stakes = msgspec.convert(list(Stakes(**msgspec.json.decode(text, type=dict))), Stakes)
    except (msgspec.MsgspecError, TypeError, RecursionError):
        fields = ", ".join(Stakes._fields)
        raise InvalidPosition(f"the start of a hand is a JSON object with {fields}") from None
    lists = stakes.stacks, stakes.blinds, stakes.antes
    if {len(each) for each in lists} != {players}:
        raise InvalidPosition(f"the stacks, blinds and antes are not for {players} players")
    if not all(0 <= chips <= MAX_CHIPS for each in (*lists, [stakes.big_blind]) for chips in each):
        raise InvalidPosition(f"an amount of chips must be from 0 to {MAX_CHIPS:,}")
    dealt_in = seats_after(0, stakes.stacks)
    if len(dealt_in) < 2 or stakes.button not in dealt_in or not stakes.big_blind:
        raise InvalidPosition("a hand needs a least bet, and chips for the button and another")
    return stakes


def _amount(found: re.Match[str], default: int) -> int:
    return int(found["amount"].replace(",", "")) if found["amount"] else default


def _raise_to(hand: Hand, total: int) -> Move:
    if (limits := hand.raise_range) is None:
        if hand.all_in_total(hand.waiting[0]) <= max(hand.bets):
            cause = "a call takes all your chips"
        elif _has_opponent_with_chips(hand):
            cause = "an all-in of less than a full raise does not reopen the betting"
        else:
            cause = "nobody has the chips to call it"
        raise IllegalMove(f"you cannot raise: {cause}")
    if not limits[0] <= total <= limits[1]:
        raise IllegalMove(f"you cannot raise to {total}; {_choices(hand)}")
    return Move("raise", total)


def _has_opponent_with_chips(hand: Hand) -> bool:
    return any(hand.all_in_total(s) > max(hand.bets) for s in hand.live if s != hand.actor)


def _choices(hand: Hand) -> str:
    choices = ["fold", "call"] if hand.to_call else ["check"]
    if limits := hand.raise_range:
        least, most = limits
        choices.append(f"raise {most}" if least == most else f"raise N, from {least} to {most}")
    return f"you may {' or '.join(choices)}"
