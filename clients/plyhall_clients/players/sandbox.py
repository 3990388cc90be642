"""Runs untrusted programs through bubblewrap: no network, only their own files, and limits."""

import asyncio
import contextlib
import importlib.util
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from plyhall_clients.errors import UserError
from plyhall_clients.players.processes import process_tree
from plyhall_clients.players.specs import PlayerSpec
from plyhall_games.plugins import environment

MAX_PROCESSES = 64
"""Threads count as processes."""

_SCRATCH_BYTES = 64 * 2**20
_MAX_OPEN_FILES = 256
_MEMORY_POLL_SECONDS = 0.5
_TRIAL_SECONDS = 60
# Not the whole of /usr or /etc, where a container may keep its work and a server its secrets.
_SYSTEM = (
    *(f"{root}/{each}" for root in ("", "/usr") for each in ("bin", "lib", "lib64")),
    *(f"/usr/{each}" for each in ("games", "libexec", "share")),
    *(f"/usr/local/{each}" for each in ("bin", "games", "lib", "share")),
    *("/etc/alternatives", "/etc/ld.so.cache"),
)
_PACKAGES = ("plyhall", "plyhall_clients", "plyhall_games", "plyhall_protocol")
_UNUSED_USER_IDS = range(60_578, 61_184)  # Neither systemd nor a distribution hands these out.


class Sandbox:
    """The sandboxes of one match's players."""

    def __init__(self, players: Iterable[PlayerSpec], data_folder: Path, megabytes: int) -> None:
        """Raises `UserError` if this machine cannot make one."""
        self._megabytes = megabytes
        self._bwrap = shutil.which("bwrap") or ""
        if not self._bwrap:
            raise _unavailable("it needs Linux and bubblewrap, and there is no program bwrap")
        self._packages = [_package_folder(name) for name in _PACKAGES]
        self._runtime = [*map(Path, _SYSTEM), *_python_folders(), *self._packages]
        self._programs = {files[-1] for each in players if (files := self._named_files(each))}
        self._private = [data_folder, Path.home(), Path(tempfile.gettempdir())]
        self._user_id = random.choice(_UNUSED_USER_IDS)
        self._try_out()

    def wrap(self, command: Sequence[str], spec: PlayerSpec) -> list[str]:
        """The command line that runs a player's `command` in a new sandbox."""
        games = [Path(file.copy) for file in environment.inherited_files()]
        folder = str(_normal(spec.folder or Path.cwd()))
        words = [self._bwrap, "--die-with-parent", "--cap-drop", "ALL"]
        words += [f"--unshare-{each}" for each in ("net", "pid", "ipc", "uts", "cgroup-try")]
        words += ["--proc", "/proc", "--dev", "/dev"]
        for scratch in ("/tmp", "/dev/shm"):
            words += ["--perms", "1777", "--size", str(_SCRATCH_BYTES), "--tmpfs", scratch]
        words += ["--dir", folder, "--chdir", folder]
        for path in dict.fromkeys([*self._runtime, *games, *self._own_files(spec)]):
            words += ["--dir", str(path.parent), "--ro-bind-try", str(path), str(path)]
        words += ["--remount-ro", "/dev", "--remount-ro", "/", "--clearenv"]
        for name, value in self._environment(spec).items():
            words += ["--setenv", name, value]
        limits = {
            "data": self._megabytes * 2**20,
            "nproc": MAX_PROCESSES,
            "fsize": _SCRATCH_BYTES,
            "nofile": _MAX_OPEN_FILES,
            "core": 0,
        }
        words += [*self._unprivileged(), "prlimit", *(f"--{k}={n}" for k, n in limits.items())]
        return [*words, "--", *(os.path.normpath(w) if w[:1] == "/" else w for w in command)]

    async def wait_until_too_large(self, pid: int) -> str:
        """Returns the cause once a sandbox's processes together pass the limit that each has."""
        import psutil  # Few clients need it.

        def resident_bytes() -> int:
            total = 0
            with contextlib.suppress(psutil.Error):
                for process in process_tree(pid):
                    with contextlib.suppress(psutil.Error):
                        total += process.memory_info().rss
            return total

        while True:
            await asyncio.sleep(_MEMORY_POLL_SECONDS)
            if await asyncio.to_thread(resident_bytes) > self._megabytes * 2**20:
                return f"it used more than {self._megabytes} MB of memory"

    def _unprivileged(self) -> list[str]:
        """The words that end bubblewrap's options, and leave the program with no privilege."""
        if os.geteuid():
            return ["--unshare-user", "--disable-userns", "--"]
        # The kernel exempts root from the limit on processes, even in a user namespace.
        user = self._user_id = _UNUSED_USER_IDS[(self._user_id + 1) % len(_UNUSED_USER_IDS)]
        return [
            *("--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--", "setpriv"),
            *(f"--reuid={user}", f"--regid={user}", "--clear-groups", "--inh-caps=-all", "--"),
        ]

    def _environment(self, spec: PlayerSpec) -> dict[str, str]:
        variables = {
            "PATH": f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin:/usr/games",
            "HOME": "/tmp",
            "LANG": "C.UTF-8",
            # Numerical libraries would start a thread for each core, and pass the limits.
            "OMP_NUM_THREADS": "1",
            "OPENBLAS_NUM_THREADS": "1",
        }
        if spec.kind == "py":
            folders = [*(package.parent for package in self._packages), *_site_folders()]
            variables["PYTHONPATH"] = os.pathsep.join(map(str, dict.fromkeys(folders)))
            variables[environment.VARIABLE] = os.environ.get(environment.VARIABLE, "")
        return variables

    def _named_files(self, spec: PlayerSpec) -> list[Path]:
        """The files on its command line, apart from the system's. The last is its own program."""
        paths = (_normal((spec.folder or Path()) / word) for word in spec.command if word)
        return [
            path
            for path in paths
            if os.path.isfile(path) and not any(map(path.is_relative_to, self._runtime))
        ]

    def _own_files(self, spec: PlayerSpec) -> list[Path]:
        """Its folder, unless that holds what is not the player's; and the files that it names."""
        files = self._named_files(spec)
        if not (folder := _normal(spec.folder) if spec.folder else files and files[-1].parent):
            return []
        others = [*self._private, *self._programs.difference(files)]
        others += [] if spec.folder else [Path.cwd()]
        if any(path.resolve().is_relative_to(folder.resolve()) for path in _folders_of(others)):
            return files
        return [folder, *(file for file in files if not file.is_relative_to(folder))]

    def _try_out(self) -> None:
        """Runs Python in one, so that a sandbox that fails is not taken for broken players."""
        command = self.wrap([sys.executable, "-P", "-c", "import plyhall"], PlayerSpec("py", ""))
        try:
            done = subprocess.run(command, input=b"", capture_output=True, timeout=_TRIAL_SECONDS)
        except (OSError, subprocess.TimeoutExpired) as error:
            raise _unavailable(str(error)[-200:]) from None
        if done.returncode:
            last_line = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise _unavailable(last_line or f"bwrap ended with status {done.returncode}")


def _unavailable(cause: str) -> UserError:
    return UserError(f"--sandbox cannot be had on this machine, so nothing was run: {cause}")


def _normal(path: Path) -> Path:
    """Absolute and without `..`. Links are kept, as a submission may hold one to anywhere."""
    return Path(os.path.abspath(path))


def _folders_of(paths: Iterable[Path]) -> Iterator[Path]:
    return (path if path.is_dir() else path.parent for path in paths)


def _package_folder(name: str) -> Path:
    spec = importlib.util.find_spec(name)
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent


def _site_folders() -> list[Path]:
    return [Path(each) for each in sys.path if each.endswith(("site-packages", "dist-packages"))]


def _python_folders() -> list[Path]:
    """This Python and its libraries. The rest of a virtual environment's folder may be anything."""
    parts = ("bin", "lib", "lib64", "pyvenv.cfg")
    folders = [Path(root, part) for root in (sys.base_prefix, sys.prefix) for part in parts]
    return [each for each in (*folders, *_site_folders()) if each.exists()]
