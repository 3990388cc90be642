"""A client's name, and the token that it keeps for each server."""

import getpass
import hashlib
import os
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from plyhall_clients.errors import UserError
from plyhall_protocol.client.replies import Welcome
from plyhall_protocol.client.requests import Login
from plyhall_protocol.text import NAME_RULE, is_name, name_key
from plyhall_protocol.tokens import new_token

_DEFAULT_NAME_FILE = "usual-name"


class _TokenFiles(NamedTuple):
    """Where a name's tokens are kept, in order of preference.

    An API token must not replace the device's, which may be the only way to manage the account.
    """

    device: Path
    api: Path


@dataclass
class Credentials:
    """The name and token that a client identifies itself with."""

    folder: Path | None = None
    """Where tokens are kept. Without one they last as long as this object."""
    name: str | None = None
    token: str | None = None
    may_visit: bool = False
    """Set by read-only commands, which connect as a visitor rather than claim a new name."""
    login: Login | None = None
    link: str | None = None
    """The secret of a sign-in link or, with a name, of a sign-up link."""

    def __post_init__(self) -> None:
        if self.name is not None and not is_name(self.name):
            raise UserError(f"{self.name!r} cannot be a name, which is {NAME_RULE}")
        self._new_token_file: Path | None = None

    def identify(self, scope: str) -> tuple[str | None, str | None]:
        """The name and token for a hello. A new token is saved first, so no crash can lose it."""
        if self.token is not None:
            return self.name, self.token
        if self.folder is None:
            self.token = new_token() if self.name else None
            return self.name, self.token
        name = self.usual_name(scope)
        files = self._token_files(scope, name)
        path = next(filter(Path.exists, files), files.device)
        if not path.exists():
            if self.may_visit:
                return None, None
            # If two terminals claim one name at once, both use the token that was saved first.
            self._new_token_file = path if _save(path, new_token(), replace=False) else None
        return name, _read(path)

    def usual_name(self, scope: str) -> str:
        return self.name or _read(self._folder(scope) / _DEFAULT_NAME_FILE) or login_name()

    def forget(self, scope: str, name: str) -> None:
        """Deletes the tokens of a name that has signed out."""
        for path in self._token_files(scope, name):
            path.unlink(missing_ok=True)
        usual = self._folder(scope) / _DEFAULT_NAME_FILE
        if name_key(_read(usual) or "") == name_key(name):
            usual.unlink()

    def on_accepted(self, scope: str, welcome: Welcome) -> None:
        """Saves a token that the user supplied, so that it need be supplied only once."""
        self._new_token_file = None
        if self.folder and self.token and (name := welcome.name) and is_name(name):
            files = self._token_files(scope, name)
            _save(files.api if welcome.api_token else files.device, self.token, replace=True)
            if self.name is None:
                _save(self._folder(scope) / _DEFAULT_NAME_FILE, name, replace=True)

    def on_refused(self) -> None:
        """Deletes a new token that the server has refused."""
        if self._new_token_file:
            self._new_token_file.unlink(missing_ok=True)

    def _token_files(self, scope: str, name: str) -> _TokenFiles:
        folder, key = self._folder(scope), name_key(name)
        return _TokenFiles(folder / f"{key}.token", folder / f"{key}.api-token")

    def _folder(self, scope: str) -> Path:
        assert self.folder is not None
        readable = re.sub(r"[^\w.-]+", "_", scope)[:60]
        return self.folder / f"{readable}-{hashlib.sha256(scope.encode()).hexdigest()[:12]}"


def login_name() -> str:
    try:
        login = getpass.getuser()
    except (KeyError, OSError):
        login = ""
    return re.sub(r"[^A-Za-z0-9_.-]", "", login).lstrip("_.-")[:32] or "player"


def _read(path: Path) -> str | None:
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace").strip()
    except FileNotFoundError:
        return None


def _save(path: Path, text: str, *, replace: bool) -> bool:
    """Writes a file atomically, readable by its owner alone. Returns whether it did."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent)
    temporary = Path(name)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text + "\n")
            file.flush()
            os.fsync(descriptor)
        if not replace:
            try:
                os.link(temporary, path)
            except FileExistsError:
                return False
            except OSError:
                pass  # This file system has no hard links.
        temporary.replace(path)
        return True
    finally:
        temporary.unlink(missing_ok=True)
