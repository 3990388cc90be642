"""The full-screen client on a real pseudo-terminal."""

import codecs
import contextlib
import os
import re
import select
import signal

import pytest

pty = pytest.importorskip("pty")
termios = pytest.importorskip("termios")

LEAVES_FULL_SCREEN = "\x1b[?1049l"


class Terminal:
    def __init__(self, shell, *arguments, **environment):
        self.near, self.far = pty.openpty()
        termios.tcsetwinsize(self.far, (24, 80))
        self.settings = termios.tcgetattr(self.far)
        usual = {"TERM": "xterm-256color", "COLORTERM": "", "NO_COLOR": "", "PYTHONUTF8": "1"}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.far)
        self.process = shell.start(*arguments, env=usual | environment, **streams)
        self.output = ""
        self.decoder = codecs.getincrementaldecoder("utf-8")()  # A read may end inside a character.

    def close(self):
        os.close(self.near)
        os.close(self.far)

    def until(self, text):
        while text not in self.output:
            assert select.select([self.near], [], [], 30)[0], self.output[-2000:]
            self.output += self.decoder.decode(os.read(self.near, 65536))

    def type(self, keys):
        os.write(self.near, keys.encode())


@pytest.mark.parametrize("way", ["ctrl-c", "sigterm", "stop"])
def test_the_terminal_is_restored_and_the_game_resumes(shell, way):
    with contextlib.closing(Terminal(shell, "play", "connect4")) as terminal:
        terminal.until("Your move")
        if way == "ctrl-c":
            terminal.type("\x03")
        elif way == "sigterm":
            terminal.process.send_signal(signal.SIGTERM)
        else:
            shell.run("stop")
        terminal.until("plyhall join")
        assert terminal.process.wait(30) == (2 if way == "stop" else 0)
        assert LEAVES_FULL_SCREEN in terminal.output
        assert termios.tcgetattr(terminal.far) == terminal.settings
    with contextlib.closing(Terminal(shell, "play", "connect4")) as terminal:
        terminal.until("This is the game")
    assert len(shell.json("games")) == 1


def test_it_ends_when_its_terminal_is_closed(shell):
    with contextlib.closing(Terminal(shell, "play", "go:size=19")) as terminal:
        terminal.until("Your move")
    terminal.process.send_signal(signal.SIGHUP)
    terminal.process.wait(30)


def test_keys_that_arrive_in_one_burst_keep_their_order(shell):
    position = "8/4P3/8/8/8/k7/7P/K7 w - - 0 1"
    with contextlib.closing(Terminal(shell, "play", "chess", "--position", position)) as terminal:
        terminal.until("Your move")
        terminal.type("say is it on?\r\x1b[A\r\x1b[A\r")
        terminal.until("e8=N")
        terminal.until(": is it on?")


@pytest.mark.parametrize(
    ("environment", "expected"),
    [({}, {"5"}), ({"COLORTERM": "truecolor"}, {"2"}), ({"NO_COLOR": "1"}, set())],
)
def test_colours_follow_the_terminal(shell, environment, expected):
    with contextlib.closing(Terminal(shell, "play", "chess", **environment)) as terminal:
        terminal.until("♖")
        terminal.until("Your move")
    assert set(re.findall(r"[\[;][34]8;([25]);", terminal.output)) == expected
    assert set(re.findall("\u265f(.)", terminal.output, re.DOTALL)) == {"\ufe0e"}
    assert expected or not re.search(r"\x1b\[(\d+;)*([349][0-7]|10[0-7])[;m]", terminal.output)
