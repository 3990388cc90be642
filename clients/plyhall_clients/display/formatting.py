"""Clocks, players, results and events as text. web/static/ui/formatting.js words them alike."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from plyhall_protocol.client import replies
from plyhall_protocol.text import printable
from plyhall_protocol.time_controls import Reading
from plyhall_protocol.types import DAY, Clock, Evaluation, Result, TableInfo

_FORFEIT_TEXTS = {
    "resignation": "resigned",
    "time": "ran out of time",
    "abandonment": "left the game",
    "ban": "was banned",
    "absence": "did not come",
    "crash": "crashed",
    "broken": "could not be run",
    "illegal move": "made an illegal move",
    "no answer": "did not answer",
    "no-show": "did not begin",
    "removal": "was removed",
    "declined": "declined",
    "aborted": "called it off",
}
_OFFER_TEXTS = {
    "draw": ("offers a draw", "declines the draw"),
    "takeback": ("asks for a takeback", "declines the takeback"),
    "adjourn": ("asks to adjourn", "would rather play on"),
    "resume": ("asks to resume", "will not resume now"),
}
LOCAL_PLAYERS_ONLY = "Only this machine can join. To let others in: plyhall serve --host 0.0.0.0"
ADJOURNED = "The game is adjourned. It goes on when every player is here and agrees to resume."


def clock_text(clock: Clock | None) -> str:
    if clock is None:
        return "no clock"
    if clock.per_move >= DAY:
        return f"{clock.per_move / DAY:g}d/move"
    if clock.per_move:
        return f"{clock.per_move:g}s/move"
    if clock.moves:
        return f"{clock.moves}/{clock_text(replace(clock, moves=0))}"
    base = round(clock.base, 2) if clock.period else clock.base  # `NO_MAIN_TIME` is shown as 0.
    main, unit = (f"{base:g}s", "s") if base % 60 else (f"{base / 60:g}", "")
    if clock.period:
        return f"{main}+{_overtime_text(clock)}{unit if clock.periods else ''}"
    if clock.delay:
        return f"{main} d{clock.delay:g}{unit}"
    return f"{main}+{clock.increment:g}{unit}"


def _overtime_text(clock: Clock) -> str:
    if clock.periods:
        return f"{clock.periods}x{clock.period:g}"
    period = f"{clock.period:g}s" if clock.period % 60 else f"{clock.period / 60:g}m"
    return f"{clock.period_moves}/{period}"


def reading_note(clock: Clock, shown: Reading) -> str:
    """What stands beside a clock's time: the overtime to come or left, or the delay."""
    if clock.delay:
        return f"delay {math.ceil(round(shown.delay, 3))}"
    if not shown.is_overtime:
        return f"+{_overtime_text(clock)}" if clock.period else ""
    count, noun = (shown.periods, "period") if clock.periods else (shown.period_moves, "move")
    return f"{count} {noun}{'' if count == 1 else 's'}"


def time_text(seconds: float) -> str:
    if seconds < 10:
        return f"0:{math.floor(seconds * 10) / 10:04.1f}"
    if seconds >= DAY:
        return f"{int(seconds // DAY)}d {int(seconds % DAY // 3600)}h"
    hours, minutes = divmod(int(seconds) // 60, 60)
    return (f"{hours}:{minutes:02}" if hours else str(minutes)) + f":{int(seconds) % 60:02}"


def person_text(name: str, display_name: str | None) -> str:
    """`Anna Müller (anna)`. A display name never stands alone, as only the name is proof."""
    return printable(f"{display_name} ({name})" if display_name else name)


def player_name(info: TableInfo, seat: int) -> str:
    if not 0 <= seat < len(info.seats):
        return "chance"
    name = info.seats[seat].full_name or "anyone"
    name = re.sub(r"^ai:level=(\d)(,style=|$)", r"AI level \1 ", name)
    name = re.sub(r"^ai:elo=(\d+)(,style=|$)", r"AI rated \1 ", name).rstrip()
    return person_text(name, info.seats[seat].display_name)


def player_text(info: TableInfo, seat: int) -> str:
    """`alice (White)`, or `Anna Müller (anna, White)`."""
    name = player_name(info, seat)
    if seat >= 0 and info.seats[seat].display_name:
        return f"{name.removesuffix(')')}, {printable(info.seats[seat].role)})"
    return f"{name} ({printable(info.seats[seat].role)})" if seat >= 0 else name


def players_text(info: TableInfo) -> str:
    """`alice vs bob`. With more than two seats, a repeated name is given once with its count."""
    names = [player_name(info, seat) for seat in range(len(info.seats))]
    if len(names) > 2:
        names = [
            f"{name} (x{count})" if count > 1 else name for name, count in Counter(names).items()
        ]
    return " vs ".join(names)


def options_text(options: str) -> str:
    """`size=19,komi=6.5` as `size 19, komi 6.5`. A switch that is on needs only its name."""
    return printable(re.sub(r"=true(?=,|$)", "", options).replace("=", " ").replace(",", ", "))


def game_text(info: TableInfo) -> str:
    options = options_text(info.game.partition(":")[2])
    return printable(info.title) + (f" ({options})" if options else "")


def moves_text(labels: Sequence[str]) -> str:
    """Moves joined by spaces, or by commas if a move itself contains a space."""
    return (", " if any(" " in label for label in labels) else " ").join(labels)


def terms_text(info: TableInfo) -> str:
    """`Chess, 5+3, rated`."""
    kind = f"match {info.match}" if info.match else "rated" if info.rated else "casual"
    kind += f", in {info.tournament}" if info.tournament else ""
    return printable(f"{game_text(info)}, {clock_text(info.clock)}, {kind}")


def result_text(info: TableInfo, result: Result, names: Sequence[str] = ()) -> str:
    """The outcome, and whether the AI had to make any moves at random.

    `names` take the place of the seats' roles, where a board shows no roles.
    """
    notes = (
        f" {player_text(info, seat)} could not search {count} {'move' if count == 1 else 'moves'}, "
        "and played at random."
        for seat, count in enumerate(result.fallbacks)
        if count
    )
    return _outcome_text(info, result, names) + "".join(notes)


def _outcome_text(info: TableInfo, result: Result, names: Sequence[str]) -> str:
    """Who won and why, and with more than two seats, how the others placed."""
    reason = printable(result.reason)
    if result.by:
        causers = " and ".join(player_name(info, seat) for seat in result.by)
        reason = f"{causers} {_FORFEIT_TEXTS.get(result.reason, reason)}"
    if result.reason == "declined" and result.detail:
        reason += f" ({printable(result.detail)})"
    if result.scores is None and result.by and info.tournament:
        return f"Forfeit: {reason}."
    if result.scores is None:
        return f"Aborted: {reason}."
    best = max(result.scores)
    winners = [seat for seat, score in enumerate(result.scores) if score == best]
    if not best:
        return f"Nobody wins: {reason}."
    if len(winners) == len(result.scores) and best == 0.5:
        return f"Draw: {reason}."
    who = " and ".join(names[seat] if names else player_text(info, seat) for seat in winners)
    verdict = f"{who} {'wins' if len(winners) == 1 else 'win'}: {reason}."
    places = sorted(set(result.scores), reverse=True)[1:]
    if len(places) < 2 and not result.departures:
        return verdict
    departed = {
        each.seat: _FORFEIT_TEXTS.get(each.reason, each.reason) for each in result.departures
    }
    roles = names or [seat.role for seat in info.seats]
    groups = (
        " and ".join(
            printable(roles[seat] + (f" ({departed[seat]})" if seat in departed else ""))
            for seat, score in enumerate(result.scores)
            if score == place
        )
        for place in places
    )
    return f"{verdict} Then {', '.join(groups)}."


def waiting_text(info: TableInfo, update: replies.Update) -> str:
    """Who is to move, for a viewer who is not."""
    if update.to_move is None:
        return "Chance is to move."
    if not update.waiting_for:
        return f"{player_name(info, update.to_move)} is to move."
    own = "" if update.submitted is None else f"You chose {printable(update.submitted)}. "
    names = " and ".join(player_name(info, seat) for seat in update.waiting_for)
    return f"{own}Waiting for {names} to choose."


def rating_text(info: TableInfo, result: Result) -> str | None:
    if result.rating_changes is None:
        return None
    changes = (
        f"{player_name(info, i)} {gain:+.0f}" for i, gain in enumerate(result.rating_changes)
    )
    return "Ratings: " + ", ".join(changes) + "."


def evaluation_text(evaluation: Evaluation) -> str:
    """An evaluation from its own seat's side. A proven result counts the winner's moves."""
    if evaluation.win_in is None:
        return f"{evaluation.score / 100:+.2f}"
    if evaluation.win_in == 0:
        return "draw"
    return f"{'wins' if evaluation.win_in > 0 else 'loses'} in {(abs(evaluation.win_in) + 1) // 2}"


def verdict_text(evaluation: Evaluation, seat: int, roles: Sequence[str]) -> str:
    """An evaluation from the first seat's side in a two-seat game, and else from `seat`'s."""
    score, win_in, has_two_seats = evaluation.score / 100, evaluation.win_in, len(roles) == 2
    if win_in is None and has_two_seats:
        return f"{-score if seat else score:+.2f}"
    if win_in is None:
        return f"{roles[seat]} {score:+.2f}"
    if win_in == 0:
        return "drawn"
    moves = math.ceil(abs(win_in) / len(roles))
    if win_in > 0 or has_two_seats:
        return f"{roles[seat if win_in > 0 else 1 - seat]} wins in {moves}"
    return f"{roles[seat]} loses in {moves}"


def hint_text(info: TableInfo, hint: replies.Analysis) -> str:
    verdict = verdict_text(hint.evaluation, hint.seat, [seat.role for seat in info.seats])
    return f"Try {next(iter(hint.line), hint.move)} ({verdict})."


def event_text(info: TableInfo, event: replies.TableEvent) -> str:
    if isinstance(event, replies.TookBack):
        return f"{event.plies} {'move is' if event.plies == 1 else 'moves are'} taken back."
    name = player_name(info, event.seat)
    match event:
        case replies.Moved(seat=-1):
            seen = event.label or event.move
            return printable(f"Chance gives {'something hidden' if seen == '?' else seen}.")
        case replies.Moved(fallback=True):
            who, seen = player_text(info, event.seat), event.label or event.move
            return printable(f"{who} could not search, and plays {seen} at random.")
        case replies.Moved():
            return printable(f"{player_text(info, event.seat)} plays {event.label or event.move}.")
        case replies.Offered():
            return f"{name} {_OFFER_TEXTS[event.kind][0]}."
        case replies.Left():
            action = _FORFEIT_TEXTS.get(event.reason, "left the game")
            return f"{player_text(info, event.seat)} {action}; the others play on."
        case replies.Declined():
            return f"{name} {_OFFER_TEXTS[event.kind][1]}."
    return printable(f"{name} says: {event.text}")
