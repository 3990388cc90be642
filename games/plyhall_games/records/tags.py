"""The tags that PGN and PDN share."""

from plyhall_games.records.record import Record, score_text
from plyhall_games.records.time_controls import time_control_text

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


def common_tags(record: Record, sides: tuple[str, str], odds_tag: str) -> dict[str, str]:
    """`odds_tag` names one side's time control, with `{}` for the side."""
    # There is no result for a game that both sides lost by not coming.
    scores = record.scores if record.scores and any(record.scores) else None
    tags = {
        "Event": record.event or "Casual game",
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
    if record.accuracy:
        tags["Annotator"] = "plyhall"
        for side, accuracy in zip(sides, record.accuracy, strict=False):
            tags[f"{side}Accuracy"] = f"{accuracy:g}"
    if record.clocks:
        controls = map(time_control_text, record.clocks)
        tags |= dict(zip(map(odds_tag.format, sides), controls, strict=False))
    else:
        tags["TimeControl"] = time_control_text(record.clock)
    return {name: " ".join(value.split()) for name, value in tags.items() if value}
