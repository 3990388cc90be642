"""The level of vector instructions in use: the processor's best, or what `PLYHALL_SIMD` names."""

from __future__ import annotations

import os

from cython import int as i32

from plyhall_protocol.jobs.job import JobFailed


def simd_level() -> i32:
    level: i32 = chosen_simd_level()
    if level < 0:
        forced, available = os.environ["PLYHALL_SIMD"], ", ".join(available_simd_names())
        raise JobFailed(f"PLYHALL_SIMD is {forced!r}, but this processor has only {available}")
    return level


def simd_name_in_use() -> str:
    """Raises `JobFailed` if the variable names a level that the processor lacks."""
    return simd_name(simd_level()).decode("ascii")


def available_simd_names() -> list[str]:
    """Slowest first."""
    levels = [level for level in range(SIMD_LEVELS) if has_simd_level(level)]
    return [simd_name(level).decode("ascii") for level in levels]
