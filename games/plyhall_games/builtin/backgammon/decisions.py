"""The moves that are words: cube actions, concessions, and the answers to both."""

from typing import Final

from plyhall_games.builtin.backgammon.movegen import most_to_lose
from plyhall_games.builtin.backgammon.rules import Rules
from plyhall_games.builtin.backgammon.state import SEATS, Phase, State
from plyhall_games.core.errors import AmbiguousMove, IllegalMove, quoted

ROLL: Final = "roll"
DOUBLE: Final = "double"
TAKE: Final = "take"
DROP: Final = "drop"
BEAVER: Final = "beaver"
ACCEPT: Final = "accept"
DECLINE: Final = "decline"

SIZES: Final = {1: "single", 2: "gammon", 3: "backgammon"}
CONCESSIONS: Final = {size: f"concede {name}" for size, name in SIZES.items()}
RECORDED_CONCESSIONS: Final = {
    (seat, size): f"{role} concedes {name}"
    for seat, role in enumerate(SEATS)
    for size, name in SIZES.items()
}
"""For files, in which a player may concede out of turn. One stands without an answer.

They take the place of a roll, so that no player at a table can ever make one.
"""

_OFFERED = {text: size for size, text in CONCESSIONS.items()}
_RECORDED = {text: key for key, text in RECORDED_CONCESSIONS.items()}
WORDS: Final = frozenset({ROLL, DOUBLE, TAKE, DROP, BEAVER, ACCEPT, DECLINE, *_OFFERED, *_RECORDED})
_SPELLINGS = (
    {word.lower(): word for word in WORDS}
    | {f"concede {size}": text for size, text in CONCESSIONS.items()}
    | {f"concede a {SIZES[size]}": text for size, text in CONCESSIONS.items()}
    | {"no double": ROLL, "redouble": DOUBLE, "reject": DECLINE, "concede": "concede"}
)
_ANSWERS_TO_A_DOUBLE = {"pass": DROP, DECLINE: DROP, ACCEPT: TAKE}


def choices(rules: Rules, state: State) -> tuple[str, ...]:
    """The actions at a decision. Concessions are left out, or a random mover would make them."""
    if state.phase is Phase.CUBE:
        return ROLL, DOUBLE
    if state.phase is Phase.CONCEDING:
        return ACCEPT, DECLINE
    return (TAKE, DROP, BEAVER) if rules.may_beaver(state) else (TAKE, DROP)


def read_word(rules: Rules, state: State, text: str) -> str | None:
    """The legal word that the text names, or `None` if it is to be read as a roll or a play."""
    typed = " ".join(text.lower().split())
    word = _SPELLINGS.get(typed, typed)
    is_roll_due = state.phase is Phase.CHECKERS and not state.dice
    if word in _RECORDED and is_roll_due:
        return word
    if word.startswith("concede") and not is_roll_due:
        return _checked_concession(state, word)
    if state.phase is Phase.CHECKERS:
        if word == DOUBLE and is_roll_due and not state.is_opening and rules.has_dead_cube(state):
            return word
        if word == DOUBLE:
            raise IllegalMove(rules.why_no_double(state) or "it is too late to double this turn")
        return None
    if state.phase is Phase.DOUBLED:
        word = _ANSWERS_TO_A_DOUBLE.get(word, word)
    if word not in (legal := choices(rules, state)):
        raise IllegalMove(f"{quoted(text)} is not a legal move; choose {' or '.join(legal)}")
    return word


def after_word(rules: Rules, state: State, word: str) -> State:
    if word in _OFFERED:
        return rules.after_offer_to_concede(state, _OFFERED[word])
    if word in _RECORDED:
        return rules.after_concession(state, *_RECORDED[word])
    if word in (ROLL, DOUBLE):
        return state._replace(phase=Phase.CHECKERS if word == ROLL else Phase.DOUBLED, conceded=0)
    if word in (TAKE, BEAVER):
        return rules.after_take(state, 2 if word == TAKE else 4)
    if word == DROP:
        return rules.after_drop(state)
    if word == ACCEPT:
        return rules.after_concession(state, state.seat, state.conceded)
    return rules.after_declining(state)


def _checked_concession(state: State, word: str) -> str:
    if state.phase is Phase.DOUBLED:
        raise IllegalMove(f"answer the double first; {DROP} gives up this game")
    if state.phase is Phase.CONCEDING:
        raise IllegalMove(f"{ACCEPT} or {DECLINE} the concession first")
    if word not in _OFFERED:
        raise AmbiguousMove(f"say how much: {', '.join(_OFFERED)}")
    size = _OFFERED[word]
    if size > most_to_lose(state.own, state.other):
        raise IllegalMove(f"you can no longer lose a {SIZES[size]}; concede less")
    if size <= state.conceded:
        raise IllegalMove("that much has been declined this turn; concede more, or play on")
    return word
