"""Runs Gacrux, the engine that pairs a Swiss round by FIDE's Dutch rules of 1 February 2026.

It runs in a process of its own, so that the event loop never waits for it and can end it.
"""

import asyncio
import contextlib
import json
import sys
from collections.abc import Awaitable, Callable
from typing import Final, NamedTuple, TypeAlias

from plyhall_server.tournaments.pairing.board import Unpairable

ENGINE: Final = "gacrux.pairingchecker"
_MAX_SECONDS: Final = 120
_NO_LEGAL_PAIRING: Final = (2, 505)


class EngineFailed(Unpairable):
    """The engine gave no answer. A pairing may exist all the same."""


class Problem(NamedTuple):
    """A round to pair."""

    trf: str
    round: int
    unpaired: tuple[int, ...]
    """The pairing numbers of those who sit this round out."""

    def arguments(self) -> list[str]:
        left_out = ["--unpaired", *map(str, self.unpaired)] if self.unpaired else []
        return ["--pairing", "--current-round", str(self.round), "--encoding", "utf-8", *left_out]


Pairs: TypeAlias = list[tuple[int, int]]
"""White's and Black's pairing numbers, top board first. The bye has 0 for Black."""
Engine: TypeAlias = Callable[[Problem], Awaitable[Pairs]]


async def run_engine(problem: Problem) -> Pairs:
    """Raises `Unpairable`."""
    pipe = asyncio.subprocess.PIPE
    # -P keeps a file in the server's folder from shadowing one of the engine's modules.
    command = sys.executable, "-P", "-m", ENGINE, *problem.arguments()
    try:
        process = await asyncio.create_subprocess_exec(
            *command, stdin=pipe, stdout=pipe, stderr=pipe
        )
    except OSError as error:
        raise EngineFailed(f"the pairing engine cannot start: {error.strerror}") from None
    try:
        async with asyncio.timeout(_MAX_SECONDS):
            output, errors = await process.communicate(problem.trf.encode())
    except TimeoutError:
        raise EngineFailed(f"the pairing engine took over {_MAX_SECONDS} s") from None
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if process.returncode and process.returncode < 0:
        # Ctrl-C reaches it too. The round is then simply still due, here or after the restart.
        raise InterruptedError(f"the pairing engine was ended by signal {-process.returncode}")
    if not output:
        raise EngineFailed(f"the pairing engine failed: {errors.decode(errors='replace')[-200:]}")
    return read_answer(output.decode())


def read_answer(output: str) -> Pairs:
    answer = json.loads(output)
    status = answer["status"]
    if status["code"] in _NO_LEGAL_PAIRING:
        raise Unpairable("the rules allow no pairing of these players")
    if status["code"]:
        raise EngineFailed(f"the pairing engine failed: {status['error']}")
    return [(white, black) for white, black in answer["pairingResult"]["pairs"]]
