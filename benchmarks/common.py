"""What the benchmarks share: other engines, real servers, and how a figure is printed."""

import contextlib
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

PLYHALL = [sys.executable, "-m", "plyhall"]
MEGABYTE = 10**6


def announce(title: str) -> None:
    cpu = platform.processor() or platform.machine()
    with contextlib.suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text().splitlines()
        cpu = next(line for line in lines if line.startswith("model name")).partition(": ")[2]
    load = psutil.getloadavg()[0]
    print(
        f"# {title} ({cpu}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}, load {load:.1f})"
    )


def run_parts(title: str, *parts: Callable[[], None]) -> None:
    """Runs those that the command line names, or else all."""
    by_name = {part.__name__: part for part in parts}
    if unknown := set(sys.argv[1:]) - set(by_name):
        sys.exit(f"no part {', '.join(sorted(unknown))}; choose from {', '.join(by_name)}")
    announce(title)
    for name in sys.argv[1:] or by_name:
        by_name[name]()


def verdict(what: str, figure: str, target: str, met: bool) -> None:
    print(f"{what}: {figure}  [target: {target}; {'met' if met else 'MISSED'}]", flush=True)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def program(name: str) -> str:
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/games"]))
    return found or sys.exit(f"this benchmark needs {name}; Debian has a package of that name")


def reference_data(relative_path: str) -> Path:
    root = os.environ.get("PLYHALL_REFERENCE_DATA")
    return Path(
        root or sys.exit("set PLYHALL_REFERENCE_DATA to the public test files"), relative_path
    )


def cpu_seconds(process: psutil.Process) -> float:
    """Of all its threads, and none of its children."""
    with contextlib.suppress(AttributeError, OSError):
        return time.clock_gettime(~process.pid << 3 | 2)  # Linux: exact, where psutil has ticks.
    return sum(process.cpu_times()[:2])


@contextlib.contextmanager
def fresh_home() -> Iterator[dict[str, str]]:
    """An empty home on the real disk: /tmp may be in memory, where commits cost nothing."""
    Path("build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir="build", prefix="home-") as home:
        environment = {**os.environ, "PLYHALL_HOME": str(Path(home).resolve())}
        try:
            yield environment
        finally:
            subprocess.run([*PLYHALL, "stop"], env=environment, capture_output=True, check=False)


def match_report(*arguments: str, table_megabytes: int = 32) -> dict[str, Any]:
    """Runs `plyhall match` on a server of its own."""
    serve = [*PLYHALL, "serve", "--port=0", f"--table-mb={table_megabytes}", "--log-level=warning"]
    with fresh_home() as environment, listening(serve, environment):
        command = [*PLYHALL, "match", *arguments, "--json"]
        done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def score_text(player: dict[str, Any]) -> str:
    """A player's score in a match report, with its 95% interval."""
    low, high = (
        open_end if elo is None else 1 / (1 + 10 ** (-elo / 400))
        for elo, open_end in ((player["elo_low"], 0), (player["elo_high"], 1))
    )
    games = f"+{player['wins']} ={player['draws']} -{player['losses']}"
    return f"{player['score']:.1%} ({low:.1%} to {high:.1%}; {games}; Elo {player['elo']:+.0f})"


@dataclass
class Listening:
    process: psutil.Popen
    url: str


@contextlib.contextmanager
def listening(
    command: Sequence[str], environment: dict[str, str] | None = None
) -> Iterator[Listening]:
    """Runs a server whose first line of output ends with its address."""
    with psutil.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Listening(process, process.stdout.readline().split()[-1])
        finally:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()


def serve_command(port: int = 0) -> list[str]:
    """A server as shipped, but for the limits on one address, since all its load comes from one."""
    limits = ["connections_per_address=20000", "new_names_per_hour=20000"]
    flags = ["--port", str(port), "--workers", "0", "--log-level", "warning"]
    return [*PLYHALL, "serve", *flags, *(f"--limit={limit}" for limit in limits)]
