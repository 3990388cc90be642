"""The full-screen client on a pseudo-terminal: how soon it shows, and what waiting costs."""

import contextlib
import os
import pty
import select
import statistics
import termios
import time
from collections.abc import Iterator

import psutil

from benchmarks.common import PLYHALL, announce, cpu_seconds, fresh_home, verdict

STARTS, SECONDS_OF_WAITING = 5, 15


class Terminal:
    def __init__(self, process: psutil.Popen, descriptor: int) -> None:
        self.process = process
        self.descriptor = descriptor

    def read_until(self, text: str) -> None:
        output = b""
        while text.encode() not in output:
            assert select.select([self.descriptor], [], [], 30)[0], output[-500:]
            output += os.read(self.descriptor, 65536)

    def share_of_a_core(self) -> float:
        started, before = time.monotonic(), cpu_seconds(self.process)
        while (left := started + SECONDS_OF_WAITING - time.monotonic()) > 0:
            if select.select([self.descriptor], [], [], left)[0]:
                os.read(self.descriptor, 65536)
        return (cpu_seconds(self.process) - before) / SECONDS_OF_WAITING


@contextlib.contextmanager
def terminal(environment: dict[str, str], *arguments: str) -> Iterator[Terminal]:
    near, far = pty.openpty()
    termios.tcsetwinsize(far, (50, 160))
    environment = {**environment, "TERM": "xterm-256color", "PYTHONUTF8": "1"}
    command = [*PLYHALL, *arguments]
    with psutil.Popen(command, env=environment, stdin=far, stdout=far, stderr=far) as process:
        try:
            yield Terminal(process, near)
        finally:
            process.kill()
            os.close(near)
            os.close(far)


def main() -> None:
    announce("The terminal client, at 160x50")
    for what, arguments, sign in (("lobby", [], "Play the AI"), ("board", ["play", "chess"], "▀")):
        times = []
        for _ in range(STARTS):
            with fresh_home() as environment:
                started = time.perf_counter()
                with terminal(environment, *arguments) as screen:
                    screen.read_until(sign)
                    times.append(time.perf_counter() - started)
        figure = f"median {statistics.median(times):.2f} s, worst {max(times):.2f} s"
        verdict(f"first {what}, from an empty home", figure, "1.5 s or less", max(times) <= 1.5)
    for clock in ("none", "5+3"):
        with fresh_home() as home, terminal(home, "play", "chess", "--clock", clock) as screen:
            screen.read_until("Your move")
            os.write(screen.descriptor, b"e4\r")
            screen.read_until("e4")
            time.sleep(1)
            share = screen.share_of_a_core()
        verdict(
            f"waiting for a move, clock {clock}", f"{share:.1%} of a core", "under 3%", share < 0.03
        )


if __name__ == "__main__":
    main()
