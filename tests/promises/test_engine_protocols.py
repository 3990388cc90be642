"""What `plyhall uci` and `plyhall gtp` offer. GUIs store these, so they may only be added to."""

import pytest

from plyhall_ai.frontends.gtp.session import GtpSession
from plyhall_ai.frontends.uci.session import UciSession

UCI_RANGES = {
    "Hash": (1, 65_536),
    "Level": (1, 8),
    "Move Overhead": (0, 10_000),
    "MultiPV": (1, 256),
    "Threads": (1, 64),
}
GTP_COMMANDS = """
    protocol_version name version known_command list_commands quit boardsize clear_board komi
    fixed_handicap place_free_handicap set_free_handicap play genmove kgs-genmove_cleanup
    reg_genmove undo time_settings time_left final_score final_status_list loadsgf showboard
"""


def uci(*lines):
    said = []
    UciSession(said.append).run(lines)
    return said


@pytest.mark.parametrize("name", UCI_RANGES)
def test_a_uci_option_keeps_its_range(name):
    (line,) = [each for each in uci("uci") if each.startswith(f"option name {name} type spin ")]
    *_, least, _, most = line.split()
    assert int(least) <= UCI_RANGES[name][0] and UCI_RANGES[name][1] <= int(most)
    assert uci(*(f"setoption name {name} value {end}" for end in UCI_RANGES[name])) == []
    for beyond in (int(most) + 1, f"{1:012}99999"):
        assert uci(f"setoption name {name} value {beyond}") == [
            f"info string {name} must be from {least} to {most}"
        ]


@pytest.mark.parametrize(
    "option",
    [
        "Clear Hash type button",
        "SyzygyPath type string default <empty>",
        "UCI_Chess960 type check default false",
        "UCI_ShowWDL type check default false",
    ],
)
def test_a_uci_option_keeps_its_type(option):
    assert f"option name {option}" in uci("uci")


def test_a_gui_is_told_that_it_may_ponder():
    assert "option name Ponder type check default false" in uci("uci")
    assert uci("setoption name Ponder value true") == []


@pytest.mark.parametrize(
    "limit",
    [
        "wtime 100 btime 100 winc 1 binc 1 movestogo 20",
        "movetime 1",
        "depth 1",
        "nodes 100",
        "mate 1",
        "infinite",
        "ponder",
    ],
)
def test_each_word_of_go_is_understood(limit):
    *_, last = uci("position startpos", f"go searchmoves a2a3 {limit}")
    assert last.split()[:2] == ["bestmove", "a2a3"]


def test_a_weak_level_varies_from_game_to_game():
    said = uci("setoption name Level value 1", *["ucinewgame", "go depth 1"] * 20)
    moves = {line.split()[1] for line in said if line.startswith("bestmove")}
    assert len(moves) > 1


def test_no_gtp_command_is_dropped():
    said = []
    GtpSession(1, None, captures_dead=False).run(["list_commands"], said.append)
    assert set(GTP_COMMANDS.split()) <= set(said[0].split())
