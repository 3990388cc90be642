"""The data directory, also called a home, and the record of its running server."""

import importlib.util
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import msgspec
from filelock import BaseFileLock, FileLock, Timeout
from platformdirs import user_data_path

from plyhall_clients.errors import UserError
from plyhall_protocol.version import VERSION

_PACKAGES = ("plyhall", "plyhall_ai", "plyhall_games", "plyhall_protocol", "plyhall_server")


class ServerRecord(msgspec.Struct, frozen=True):
    """The contents of `server.json`. Every version reads it, so fields may only be added."""

    pid: int
    url: str
    public_url: str
    operator_key: str
    build: str
    embedded: bool
    database: str = ""
    """A digest of where its database is, which gives away no password."""


@dataclass(frozen=True)
class Home:
    """A data directory: `PLYHALL_HOME`, the platform's default, or that of a private server."""

    path: Path

    @classmethod
    def find(cls) -> Self:
        chosen = os.environ.get("PLYHALL_HOME")
        path = Path(chosen).expanduser() if chosen else user_data_path("plyhall", appauthor=False)
        try:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(
                f"cannot use {path} for data: {error.strerror}; set PLYHALL_HOME to another folder"
            ) from None
        return cls(path.resolve())

    @property
    def database(self) -> Path:
        return self.path / "plyhall.db"

    @property
    def tokens(self) -> Path:
        return self.path / "tokens"

    @property
    def lobby_settings(self) -> Path:
        return self.path / "lobby.json"

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def server_log(self) -> Path:
        return self.logs / "server.log"

    @property
    def user_games(self) -> Path:
        """The folder with a private server's home for each version of each game file played."""
        return self.path / "own-games"

    @property
    def game_note(self) -> Path:
        """The file that names a private server's game file. Other homes have none."""
        return self.path / "game-file.json"

    def server_lock(self) -> BaseFileLock:
        """The lock that a server holds while it runs. The system frees it if the server dies."""
        return FileLock(self.path / "server.lock", thread_local=False)

    def start_lock(self) -> BaseFileLock:
        """The lock held while starting or replacing the server."""
        return FileLock(self.path / "start.lock", thread_local=False)

    def has_server(self) -> bool:
        try:
            with self.server_lock().acquire(timeout=0):
                return False
        except Timeout:
            return True

    def read_record(self) -> ServerRecord | None:
        """Reads `server.json`. A killed server leaves a stale one, so check `has_server` too."""
        try:
            return msgspec.json.decode(self._record_file.read_bytes(), type=ServerRecord)
        except (OSError, msgspec.DecodeError):
            return None

    def write_record(self, record: ServerRecord) -> None:
        self.remove_record()
        descriptor = os.open(self._record_file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        with os.fdopen(descriptor, "wb") as file:
            file.write(msgspec.json.encode(record))

    def remove_record(self) -> None:
        self._record_file.unlink(missing_ok=True)

    @property
    def _record_file(self) -> Path:
        return self.path / "server.json"


def this_build() -> str:
    """An identifier that changes with an upgrade, and in a checkout with an edit or a rebuild."""
    specs = map(importlib.util.find_spec, _PACKAGES)
    folders = [Path(spec.origin).parent for spec in specs if spec and spec.origin]
    return f"{VERSION}+{max(map(_last_change, folders))}"


def _last_change(folder: Path | str) -> int:
    """The newest modification time in a folder. `Path.rglob` would slow every start."""
    with os.scandir(folder) as entries:
        changes = [
            _last_change(entry.path) if entry.is_dir() else entry.stat().st_mtime_ns
            for entry in entries
            if not entry.name.startswith((".", "__pycache__"))
        ]
    return max(changes, default=0)
