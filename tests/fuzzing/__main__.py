"""Fuzzes our parsers: python -m tests.fuzzing [FAMILY[/TARGET]]... --seconds N

To have every index and pointer of the compiled modules checked as well:

    PLYHALL_CHECKED=1 python setup.py build
    python -m tests.fuzzing --checked
"""

import argparse
import contextlib
import faulthandler
import os
import signal
import subprocess
import sys
import tempfile
import time

from tests.fuzzing.campaign import Campaign
from tests.fuzzing.families import FAMILIES, targets_of
from tests.support.paths import CHECKOUT

_CHECKED_BUILD = CHECKOUT / "build" / "checked" / "lib"
_FINDINGS = CHECKOUT / "build" / "fuzzing"
_SECONDS_PER_INPUT = 5


class Hang(Exception):
    pass


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", default=FAMILIES, help=", ".join(FAMILIES))
    parser.add_argument("--seconds", type=float, default=10, help="of CPU time for each name")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checked", action="store_true", help="use the checked build")
    options = parser.parse_args()
    if options.checked:
        if not _CHECKED_BUILD.is_dir():
            parser.error("make the checked build first: PLYHALL_CHECKED=1 python setup.py build")
        _start_again_with_checks()
    _FINDINGS.mkdir(parents=True, exist_ok=True)
    _start_watchdog()
    faults = 0
    with (
        (_FINDINGS / "latest").open("wb") as latest,
        tempfile.TemporaryDirectory() as scratch,
        contextlib.chdir(scratch),
    ):
        for name in options.names:
            family, _, wanted = name.partition("/")
            if family not in FAMILIES:
                parser.error(f"the families are {', '.join(FAMILIES)}")
            offered = targets_of(family)
            if not (targets := [each for each in offered if wanted in ("", each.name)]):
                parser.error(f"{family} has {', '.join(each.name for each in offered)}")
            for target in targets:
                faults += _fuzz(
                    family, target, options.seconds / len(targets), options.seed, latest
                )
    return int(faults > 0)


def _start_again_with_checks() -> None:
    """The address sanitizer must be loaded before Python is."""
    runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    settings = {
        "PYTHONPATH": os.pathsep.join([str(_CHECKED_BUILD), str(CHECKOUT)]),
        "PYTHONMALLOC": "malloc",  # Python's own allocator would hide an overrun.
        "LD_PRELOAD": runtime,
        "ASAN_OPTIONS": "detect_leaks=0:malloc_context_size=0",
        "UBSAN_OPTIONS": "halt_on_error=1:print_stacktrace=1",
    }
    arguments = [word for word in sys.orig_argv if word != "--checked"]
    os.execve(sys.executable, arguments, os.environ | settings)


def _start_watchdog() -> None:
    """Both timers count CPU time. The second kills, since compiled code heeds no exception."""

    def interrupt(*_):
        raise Hang(f"no answer in {_SECONDS_PER_INPUT} seconds")

    faulthandler.enable()
    faulthandler.register(signal.SIGPROF, chain=True)
    signal.signal(signal.SIGVTALRM, interrupt)


def _set_watchdog(seconds: float) -> None:
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    signal.setitimer(signal.ITIMER_PROF, 4 * seconds)


def _fuzz(family, target, seconds: float, seed: int, latest) -> int:
    """Each input is first written to `latest`, since that is all that a crash leaves behind."""
    target.accepts(target.samples[0])  # What is imported on first use is not to be timed.
    campaign, started, slowest = Campaign(target, seed), time.process_time(), 0.0
    print(f"{family}/{target.name}: ", end="", flush=True)
    while time.process_time() < started + seconds:
        data = campaign.next_input()
        latest.truncate(os.pwrite(latest.fileno(), data, 0))
        before = time.process_time()
        _set_watchdog(_SECONDS_PER_INPUT)
        campaign.attempt(data)
        _set_watchdog(0)
        if (taken := time.process_time() - before) > slowest:
            slowest = taken
            (_FINDINGS / f"{family}-{target.name}-slowest").write_bytes(data)
    print(
        f"{campaign.tried} inputs, {campaign.accepted} accepted, {len(campaign.faults)} faults, "
        f"{time.process_time() - started:.1f} s, the slowest {slowest:.2f} s"
    )
    for number, (data, trace) in enumerate(campaign.faults.values(), start=1):
        (path := _FINDINGS / f"{family}-{target.name}-{number}").write_bytes(data)
        print(f"{path}: {data[:200]!r}\n{trace[:3000]}", flush=True)
    return len(campaign.faults)


if __name__ == "__main__":
    sys.exit(main())
