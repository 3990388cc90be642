"""The tags that PGN and PDN share."""

import re
from collections.abc import Mapping

from plyhall_games.records.record import Record, score_text
from plyhall_games.records.time_controls import overtime_text, time_control_text

# The PGN standard's words for the reasons that are not a game's normal end.
_TERMINATIONS = {
    "time": "time forfeit",
    "no answer": "time forfeit",
    "abandonment": "abandoned",
    "absence": "abandoned",
    "crash": "abandoned",
    "illegal move": "rules infraction",
    "adjudication": "adjudication",
    "move limit": "adjudication",
}
# These say how to read the game, or are held by a record's own fields, so a writer decides them.
_RESERVED = {
    *("white", "black", "red", "result", "plycount", "event", "round", "reason"),
    *("fen", "setup", "variant", "gametype", "quietplies", "annotator"),
}
_SPELLINGS = {
    name.lower(): name for name in ("Site", "Date", "GameId", "Termination", "TimeControl")
}
_TAG_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")


def _descriptive_tags(tags: Mapping[str, str]) -> dict[str, str]:
    """The tags of a file that are copied when the game is written again, such as `WhiteElo`."""
    return {
        _SPELLINGS.get(name.lower(), name): value
        for name, value in tags.items()
        if name.lower() not in _RESERVED and _TAG_NAME.fullmatch(name)
    }


def common_tags(record: Record, sides: tuple[str, str], odds_tag: str) -> dict[str, str]:
    """`odds_tag` names one side's time control, with `{}` for the side."""
    # There is no result for a game that both sides lost by not coming.
    scores = record.scores if record.scores and any(record.scores) else None
    tags = {
        "Event": record.event or ("?" if record.tags else "Casual game"),
        "Site": "plyhall",
        "Date": record.time[:10].replace("-", ".") if record.time else "????.??.??",
        "Round": record.round or "-",
        sides[0]: record.players[0],
        sides[1]: record.players[1],
        "Result": score_text(scores),
        "GameId": record.table or "",
        "PlyCount": str(len(record.moves)),
        "Reason": record.reason or "",
        "Termination": _TERMINATIONS.get(
            record.reason or "", "normal" if scores else "unterminated"
        ),
    }
    if record.clocks:
        for name, clock in zip(map(odds_tag.format, sides), record.clocks, strict=False):
            tags[name] = time_control_text(clock)
            tags[name.replace("TimeControl", "Overtime")] = overtime_text(clock)
    else:
        tags["TimeControl"] = time_control_text(record.clock)
        tags["Overtime"] = overtime_text(record.clock)  # `TimeControl` has no syntax for it.
    if record.tags:  # It was played elsewhere, so only the file knows these.
        tags |= {"Site": "?", "Termination": "", "TimeControl": ""} | _descriptive_tags(record.tags)
    if record.accuracy:
        tags["Annotator"] = "plyhall"
        for side, accuracy in zip(sides, record.accuracy, strict=False):
            tags[f"{side}Accuracy"] = f"{accuracy:g}"
    return {name: " ".join(value.split()) for name, value in tags.items() if value}
