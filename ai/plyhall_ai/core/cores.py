"""How many cores this process can really use."""

import math
import os
from collections.abc import Iterator
from pathlib import Path


def available_cores(system_root: Path = Path("/")) -> int:
    """The least of the machine's cores, this process's affinity and its container's quota."""
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    return max(1, min([cores, *map(math.floor, _quotas(system_root))]))


def _quotas(system_root: Path) -> Iterator[float]:
    groups = system_root / "sys/fs/cgroup"
    memberships = _words(system_root / "proc/self/cgroup")
    own = next((Path(line[4:]) for line in memberships if line.startswith("0::/")), Path())
    settings = [_words(groups / group / "cpu.max") for group in (own, *own.parents)]
    first_version = groups / "cpu"
    settings.append(
        _words(first_version / "cpu.cfs_quota_us") + _words(first_version / "cpu.cfs_period_us")
    )
    for setting in settings:
        if len(setting) == 2 and setting[0].isdigit():
            yield int(setting[0]) / int(setting[1])


def _words(path: Path) -> list[str]:
    try:
        return path.read_text().split()
    except OSError:
        return []
