"""The match in the sample database, and a runner for it that speaks the protocol by hand."""

START = {
    "name": "cup",
    "concurrency": 2,
    "settings": {
        "game": "connect4",
        "entrants": [
            {"name": "mine", "kind": "local", "fingerprint": "build-1"},
            {"name": "chancer", "kind": "random"},
        ],
        "games": 8,
        "clock": {"base": 600, "increment": 1},
        "margin": 0.5,
        "seed": 7,
        "book": "four-openings",
        "adjudication": {"max_plies": 40},
        "sprt": {"elo0": 0, "elo1": 5},
    },
}
BOOK = [{"moves": ["4", "4"]}, {"moves": ["1", "7"]}, {"position": "35"}, {"moves": ["2", "6"]}]


async def play(runner, rests=lambda number, update: False):
    """Plays the local seats until the match ends, or `rests` has left all its tables unanswered.

    `rests` is given a table's number, in the order of the invitations. Returns the last message.
    """
    numbers, resting = {}, set()
    while len(resting) < START["concurrency"]:
        message = await runner.until()
        assert message["type"] != "error", message
        if message.get("finished"):
            break
        if message["type"] == "invitation":
            table = message["info"]["table"]
            numbers.setdefault(table, len(numbers))
            await runner.send("join", id=f"join-{table}", table=table, seat=message["seat"])
        elif "legal" in message and rests(numbers[message["table"]], message):
            resting.add(message["table"])
        elif "legal" in message:
            move = {"table": message["table"], "turn": message["turn"]}
            await runner.send("move", **move, move=min(message["legal"]))
    return message
