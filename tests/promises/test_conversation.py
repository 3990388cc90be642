"""What a client of any release said to its server must get the same answers from this one."""

from pathlib import Path

import pytest

from plyhall_protocol.client.codec import CLIENT_MESSAGES
from tests.promises.conversations import Conversation, fits, parse

HERE = Path(__file__).parent
RECORDINGS = sorted([*HERE.glob("samples/*/conversation.txt"), *HERE.glob("exchanges/*.txt")])


@pytest.mark.parametrize(
    "recording", RECORDINGS, ids=lambda path: f"{path.parent.name}/{path.stem}"
)
async def test_a_recorded_conversation_can_be_held_again(stopped_server, recording):
    async with Conversation(await stopped_server.start(workers=1)) as conversation:
        await conversation.hold(recording.read_text())


def test_every_request_is_in_some_recording():
    lines = [line for recording in RECORDINGS for line in parse(recording.read_text())]
    assert {sent["type"] for _, way, sent in lines if way == ">"} >= set(CLIENT_MESSAGES)


MOVED = {"type": "moved", "move": "e2e4"}


@pytest.mark.parametrize(
    ("expected", "actual", "verdict"),
    [
        ({"turn": 1}, {"turn": 1, "added": 2}, True),
        ({"turn": 1}, {"turn": 2}, False),
        ({"turn": 1}, {"turn": True}, False),
        ({"turn": "<number>"}, {"renamed": 1}, False),
        ({"legal": None}, {"legal": ["a1"]}, False),
        ({"events": [MOVED]}, {"events": [{"type": "added"}, MOVED]}, True),
        ({"events": [MOVED]}, {"events": [MOVED, MOVED]}, False),
        (["$table", "$table"], ["one", "another"], False),
        ([1, 2, "<any order>"], [2, 1], True),
        ([1, 2, "<any order>"], [2, 1, 3], False),
        ([1, 2, "<and more>"], [2, 1, 3], True),
        ([1, 2, "<and more>"], [1, 3], False),
    ],
)
def test_a_recording_bears_additions_and_no_other_change(expected, actual, verdict):
    assert fits(expected, actual, {}) is verdict
