"""A client's name, and the token that it keeps for each server."""

import getpass
import hashlib
import os
import re
import tempfile
from collections.abc import Sequence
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
    """The name and token that a client identifies itself with.

    Its methods take the `token_scopes` of an endpoint, which has one for each address.
    """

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
        self._saved_token: str | None = None

    def identify(self, *scopes: str) -> tuple[str | None, str | None]:
        """The name and token for a hello. A new token is saved first, so no crash can lose it."""
        if self.token is not None:
            return self.name, self.token
        if self.folder is None:
            self.token = new_token() if self.name else None
            return self.name, self.token
        name = self.usual_name(scopes)
        devices, apis = zip(*(self._token_files(scope, name) for scope in scopes), strict=True)
        path = next(filter(Path.exists, devices + apis), min(devices))
        if not path.exists():
            if self.may_visit:
                return None, None
            # If two terminals claim one name at once, both use the token that was saved first.
            self._new_token_file = path if _save(path, new_token(), replace=False) else None
        self._saved_token = _read(path)
        return name, self._saved_token

    def usual_name(self, scopes: Sequence[str]) -> str:
        return self.name or self._saved_name(scopes) or login_name()

    def forget(self, scopes: Sequence[str], name: str) -> None:
        """Deletes the tokens of a name that has signed out."""
        for scope in scopes:
            for path in self._token_files(scope, name):
                path.unlink(missing_ok=True)
            if name_key(self._saved_name([scope]) or "") == name_key(name):
                (self._folder(scope) / _DEFAULT_NAME_FILE).unlink()

    def on_accepted(self, scopes: Sequence[str], welcome: Welcome) -> None:
        """Saves a token that the user supplied, and copies a saved one to scopes that lack it."""
        self._new_token_file = None
        token, is_supplied = self.token or self._saved_token, bool(self.token)
        if not (self.folder and token and (name := welcome.name) and is_name(name)):
            return
        is_usual = self.name is None and (is_supplied or self._saved_name(scopes))
        for scope in scopes:
            files = self._token_files(scope, name)
            if is_supplied or not any(map(Path.exists, files)):
                _save(files.api if welcome.api_token else files.device, token, replace=is_supplied)
                if is_usual:
                    _save(self._folder(scope) / _DEFAULT_NAME_FILE, name, replace=is_supplied)

    def on_refused(self) -> None:
        """Deletes a new token that the server has refused."""
        if self._new_token_file:
            self._new_token_file.unlink(missing_ok=True)

    def _saved_name(self, scopes: Sequence[str]) -> str | None:
        names = (_read(self._folder(scope) / _DEFAULT_NAME_FILE) for scope in scopes)
        return next(filter(None, names), None)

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
