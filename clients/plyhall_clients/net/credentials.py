"""Who a client says that it is, and the tokens that it keeps for each server."""

import getpass
import hashlib
import os
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from plyhall_clients.errors import UserError
from plyhall_protocol.text import NAME_RULE, is_name, name_key
from plyhall_protocol.tokens import new_token

_USUAL_NAME_FILE = "usual-name"


@dataclass
class Credentials:
    folder: Path | None = None
    """Where tokens are kept. Without one they last as long as this object."""
    name: str | None = None
    token: str | None = None
    may_be_guest: bool = False
    """For commands that only look, which should not claim a name for it."""

    def __post_init__(self) -> None:
        if self.name is not None and not is_name(self.name):
            raise UserError(f"{self.name!r} cannot be a name, which is {NAME_RULE}")
        self._fresh: Path | None = None

    def present(self, scope: str) -> tuple[str | None, str | None]:
        """The name and token for a hello. A new token is saved first, so no crash can lose it."""
        if self.token is not None:
            return self.name, self.token
        if self.folder is None:
            self.token = new_token() if self.name else None
            return self.name, self.token
        name = self.name or _read(self._folder(scope) / _USUAL_NAME_FILE) or login_name()
        path = self._token_file(scope, name)
        if not path.exists():
            if self.may_be_guest:
                return None, None
            # Of two terminals that claim one name at once, both use the token that got there first.
            self._fresh = path if _save(path, new_token(), replace=False) else None
        return name, _read(path)

    def note_welcome(self, scope: str, name: str | None) -> None:
        """A token that was given is kept, so that it need be given only once."""
        self._fresh = None
        if self.folder and self.token and name and is_name(name):
            _save(self._token_file(scope, name), self.token, replace=True)
            if self.name is None:
                _save(self._folder(scope) / _USUAL_NAME_FILE, name, replace=True)

    def note_refusal(self) -> None:
        if self._fresh:
            self._fresh.unlink(missing_ok=True)

    def _token_file(self, scope: str, name: str) -> Path:
        return self._folder(scope) / f"{name_key(name)}.token"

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
    """The file appears whole or not at all, readable by its owner alone."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text + "\n")
            file.flush()
            os.fsync(descriptor)
        if not replace:
            try:
                os.link(draft, path)
            except FileExistsError:
                return False
            except OSError:
                pass  # This file system has no hard links.
        draft.replace(path)
        return True
    finally:
        draft.unlink(missing_ok=True)
