"""Reads the thresholds of adjudication, and chooses the defaults that fit a game's scores."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from plyhall_ai.games.registry import has_utility_scores
from plyhall_clients.errors import UserError
from plyhall_games.core.errors import quoted
from plyhall_games.core.game import Facts
from plyhall_protocol.client.matches import Adjudication

_MAX_SCORE = 10_000
_MAX_PLIES = 1_000
_IN_PAWNS = Adjudication(win_score=600, draw_score=10)
# As fractions of the greatest utility.
_WIN_SHARE, _DRAW_SHARE = 0.95, 0.02


class AdjudicationFlags(NamedTuple):
    """`--adjudicate`, `--adjudicate-win` and `--adjudicate-draw`."""

    by_default: bool = False
    win: str | None = None
    draw: str | None = None


def adjudication_for(facts: Facts, flags: AdjudicationFlags) -> Adjudication:
    """Raises `UserError`."""
    if (flags.win or flags.draw) and (len(facts.seats) != 2 or facts.hidden_information):
        raise UserError("only a game of two seats with nothing hidden can be adjudicated")
    rules = _defaults(facts) if flags.by_default else Adjudication()
    if flags.win is not None:
        score, *plies = _numbers("--adjudicate-win", flags.win, "SCORE[,PLIES]", "4.5,6")
        if not score:
            raise UserError("--adjudicate-win needs a score of 0.01 or more")
        rules = replace(rules, win_score=score, **dict(zip(["win_plies"], plies, strict=False)))
    if flags.draw is not None:
        usage = "SCORE[,PLIES[,FROM]]", "0.1,16,80"
        score, *plies = _numbers("--adjudicate-draw", flags.draw, *usage)
        counts = dict(zip(["draw_plies", "draw_after"], plies, strict=False))
        rules = replace(rules, draw_score=score, **counts)
    return rules


def _defaults(facts: Facts) -> Adjudication:
    if not has_utility_scores(facts):
        return _IN_PAWNS
    greatest = 100 * min(facts.max_utility, _MAX_SCORE)
    return Adjudication(
        win_score=math.ceil(round(_WIN_SHARE * greatest, 6)), draw_score=int(_DRAW_SHARE * greatest)
    )


def _numbers(flag: str, text: str, form: str, example: str) -> list[int]:
    """The score in hundredths, and then the counts of plies."""
    first, *rest = text.split(",")
    try:
        score, plies = float(first), list(map(int, rest))
    except ValueError:
        score, plies = math.nan, []
    fits = len(plies) <= form.count(",") and all(2 <= each <= _MAX_PLIES for each in plies)
    if not (fits and 0 <= score <= _MAX_SCORE):
        raise UserError(
            f"{flag} takes {form}, as in {example}, with a score up to {_MAX_SCORE:,} "
            f"and from 2 to {_MAX_PLIES:,} plies, not {quoted(text)}"
        )
    return [round(100 * score), *plies]
