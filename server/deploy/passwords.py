"""Makes the passwords of docker-compose.yml, so that none is in the repository or has a default.

FOLDER has a subfolder for each service, which is a volume that only that service mounts.
"""

import argparse
import base64
import hashlib
import re
import secrets
import sys
from pathlib import Path

# Where each of the broker's own accounts keeps its password.
BUILT_IN = {
    "server": "server/broker-password",
    "worker": "worker/broker-password",
    "scoreboard": "broker/scoreboard-password",
}
HASHES = "broker/passwords"
_ITERATIONS = 101  # As mosquitto_passwd has it. These passwords are too long to guess anyway.


class UsageError(Exception):
    """A mistake in the arguments. The message names the cause."""


def set_up(folder: Path) -> None:
    """Makes what is missing and keeps what is there, so it runs before every start."""
    # PostgreSQL's container runs as another user.
    database = _read_or_create_password(folder / "database/password", mode=0o644)
    _write(folder / "server/pgpass", f"*:*:*:plyhall:{database}")
    own = {name: _hash(_read_or_create_password(folder / file)) for name, file in BUILT_IN.items()}
    _save_accounts(folder, _accounts(folder) | own)


def add_worker(folder: Path, name: str) -> None:
    accounts = _accounts(folder)
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,31}", name):
        raise UsageError(f"{name[:40]!r} cannot be a name: use up to 32 letters, digits and _ . -")
    if name in accounts or name in BUILT_IN:
        raise UsageError(f"there is an account named {name} already")
    password = _new_password()
    _save_accounts(folder, accounts | {name: _hash(password)})
    print(password)


def remove_worker(folder: Path, name: str) -> None:
    accounts = _accounts(folder)
    if name in BUILT_IN or accounts.pop(name, None) is None:
        raise UsageError(f"no worker named {name[:40]!r} has been added")
    _save_accounts(folder, accounts)


def _accounts(folder: Path) -> dict[str, str]:
    path = folder / HASHES
    lines = path.read_text().split() if path.exists() else []
    return {name: hashed for name, _, hashed in (line.partition(":") for line in lines)}


def _save_accounts(folder: Path, accounts: dict[str, str]) -> None:
    _write(folder / HASHES, "\n".join(f"{name}:{hashed}" for name, hashed in accounts.items()))


def _hash(password: str) -> str:
    """In Mosquitto's format 7: PBKDF2 with SHA-512."""
    salt = secrets.token_bytes(12)
    key = hashlib.pbkdf2_hmac("sha512", password.encode(), salt, _ITERATIONS)
    return f"$7${_ITERATIONS}${base64.b64encode(salt).decode()}${base64.b64encode(key).decode()}"


def _read_or_create_password(path: Path, mode: int = 0o600) -> str:
    if not path.exists():
        _write(path, _new_password(), mode)
    return path.read_text().strip()


def _new_password() -> str:
    return secrets.token_hex(24)


def _write(path: Path, text: str, mode: int = 0o600) -> None:
    """Replaces a file atomically, so that a reader never finds half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_suffix(".new")
    temporary.touch(mode)
    temporary.chmod(mode)
    temporary.write_text(text + "\n")
    temporary.replace(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    actions = parser.add_subparsers(dest="action")
    actions.add_parser("add-worker", help="print a new account's password").add_argument("name")
    actions.add_parser("remove-worker", help="delete such an account").add_argument("name")
    actions.add_parser("list", help="print the broker's accounts")
    arguments = parser.parse_args()
    try:
        match arguments.action:
            case "add-worker":
                add_worker(arguments.folder, arguments.name)
            case "remove-worker":
                remove_worker(arguments.folder, arguments.name)
            case "list":
                print(*_accounts(arguments.folder), sep="\n")
            case _:
                set_up(arguments.folder)
    except (UsageError, OSError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
