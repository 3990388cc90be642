"""Reads a PLAYER, such as `ai:level=3` or `uci:glaurung,option.Threads=1,depth=6`."""

import hashlib
import math
import os
import re
import shlex
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, get_args

from plyhall_clients.display.clock_parser import parse_clock
from plyhall_clients.errors import UserError
from plyhall_protocol.text import NAME_RULE, is_name, printable
from plyhall_protocol.types import FULL_STRENGTH, MAX_ELO, MAX_THREADS, MIN_ELO, Clock, Style

_FORMS = (
    "ai, ai:level=3, ai:elo=1300, random, uci:COMMAND, gtp:COMMAND, cmd:COMMAND, "
    "py:FILE[:CLASS] or user:NAME"
)
_AI_OPTIONS = ("level", "elo", "style", "depth", "nodes", "threads")
_OPTIONS = {
    "ai": ("name", *_AI_OPTIONS, "tc", "movetime"),
    "random": ("name",),
    "uci": ("name", "depth", "nodes", "tc", "movetime", "ponder", "dir"),
    "gtp": ("name", "tc", "movetime", "dir"),
    "cmd": ("name", "tc", "movetime", "dir"),
    "py": ("name", "tc", "movetime", "dir"),
    "user": ("tc", "movetime"),
}
# Only a comma before `key=` begins an option, so a command or a value may hold commas too.
_OPTION_START = re.compile(r",\s*(?=(?:\w+|option\.[^,=]+)\s*=)", re.IGNORECASE)
_DEBIAN_GAMES = "/usr/games"  # Where Debian puts engines; it is not on every user's PATH.
_MAX_NAME_LENGTH = 60
_SUBMISSION_STEM = "bot"


class _Missing(ValueError):
    """A player's file or program does not exist."""

    def __init__(self, message: str, name: str) -> None:
        super().__init__(message)
        self.name = name


@dataclass(frozen=True)
class PlayerSpec:
    """A parsed PLAYER argument: its kind, its name and its options."""

    kind: str
    name: str
    level: int = FULL_STRENGTH
    elo: int | None = None
    style: Style | None = None
    depth: int | None = None
    nodes: int | None = None
    threads: int = 1
    movetime: float | None = None
    command: tuple[str, ...] = ()
    """For `py`: the file, and the class or an empty string."""
    folder: Path | None = None
    engine_options: dict[str, str] = field(default_factory=dict, hash=False)
    clock: Clock | None = None
    """Its own time control in a match."""
    ponder: bool = False
    fault: str = ""
    """Why it cannot be run, if that is known without trying."""

    @property
    def is_local(self) -> bool:
        """Whether it is a program that this client runs."""
        return self.kind in ("uci", "gtp", "cmd", "py")

    @property
    def has_own_limit(self) -> bool:
        return bool(self.depth or self.nodes or self.movetime or self.level < FULL_STRENGTH)

    @property
    def cores(self) -> int:
        options = {name.lower(): value for name, value in self.engine_options.items()}
        threads = options.get("threads", "")
        return max(1, int(threads)) if threads.isdecimal() else self.threads

    def fingerprint(self) -> str:
        """A digest that changes when a local program is rebuilt, or run in another way."""
        if not self.is_local:
            return ""
        settings = self.depth, self.nodes, self.movetime, sorted(self.engine_options.items())
        digest = hashlib.sha256(repr(settings).encode() + b"ponder" * self.ponder)
        for word in (*self.command, *self.engine_options.values()):
            path = (self.folder or Path()) / word
            if os.path.isfile(path) and os.access(path, os.R_OK):
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
            else:
                digest.update(word.encode(errors="replace"))
        return digest.hexdigest()[:32]


def parse_player(text: str, base: Path = Path(), *, for_match: bool = False) -> PlayerSpec:
    """Parses a PLAYER, with paths relative to `base`. Raises `UserError`.

    For a match, a missing file or program is the spec's `fault`, so that all can be listed.
    """
    try:
        spec = _parse(text.strip(), base)
        if spec.fault and not for_match:
            raise ValueError(spec.fault)
        if spec.clock and not for_match:
            raise ValueError("only in a match can a player have a clock of its own")
    except (ValueError, UserError) as error:
        raise UserError(f"bad player {text[:200]!r}: {error}") from None
    return spec


def as_name(text: str) -> str:
    return printable(text)[:_MAX_NAME_LENGTH]


def named_after_folders(specs: Sequence[PlayerSpec]) -> list[PlayerSpec]:
    """Where files called `bot` are in several folders, gives each its folder's name."""
    folders = [
        next((Path(w).parent for w in spec.command if Path(w).stem == _SUBMISSION_STEM), None)
        if spec.name == _SUBMISSION_STEM
        else None
        for spec in specs
    ]
    if len(set(filter(None, folders))) < 2:
        return list(specs)
    return [
        replace(spec, name=as_name(folder.resolve().name) or spec.name) if folder else spec
        for spec, folder in zip(specs, folders, strict=True)
    ]


def with_distinct_names(specs: Sequence[PlayerSpec]) -> list[PlayerSpec]:
    """Numbers repeated names, so `ai ai` becomes `ai` and `ai-2`. Users keep their names."""
    taken = {spec.name.lower() for spec in specs if spec.kind == "user"}
    named = []
    for spec in specs:
        name, count = spec.name, 1
        while spec.kind != "user" and name.lower() in taken:
            count += 1
            name = f"{spec.name}-{count}"
        taken.add(name.lower())
        named.append(replace(spec, name=name))
    return named


def _parse(text: str, base: Path) -> PlayerSpec:
    head, *settings = _OPTION_START.split(text)
    if ":" not in head and head.rstrip().endswith(".py"):
        head = f"py:{head}"
    kind, _, target = (part.strip() for part in head.partition(":"))
    kind = kind.lower()
    if kind not in _OPTIONS:
        raise ValueError(f"write {_FORMS}")
    if kind in ("ai", "random") and target:
        settings.insert(0, target)
    options = _options(kind, settings)
    if "level" in options and "elo" in options:
        raise ValueError("give either level or elo")
    if kind not in ("uci", "gtp") and "movetime" in options:
        # An engine can be told a time that is not its clock's. Other players know only the clock.
        if "clock" in options:
            raise ValueError("give either tc or movetime")
        options["clock"] = Clock(per_move=options.pop("movetime"))
    folder = options["folder"] = _folder(base, options.pop("dir", None))
    try:
        default_name, options["command"] = _name_and_command(kind, target, options, folder, base)
    except _Missing as missing:
        default_name, options["fault"] = missing.name, printable(str(missing))[:500]
    return PlayerSpec(kind, **{"name": as_name(default_name) or kind, **options})


def _name_and_command(
    kind: str, target: str, options: dict[str, Any], folder: Path | None, base: Path
) -> tuple[str, tuple[str, ...]]:
    match kind:
        case "uci" | "gtp":
            command = _command(target, folder or base)
            return Path(command[0]).stem, command
        case "cmd":
            program, *arguments = _command(target, folder or base)
            # A script, unlike an option, is looked for beside the list of players that names it.
            paths = [_absolute(folder or base, word) for word in arguments]
            pairs = zip(arguments, paths, strict=True)
            words = [str(path) if os.path.isfile(path) else word for word, path in pairs]
            return next(filter(os.path.isfile, paths), Path(program)).stem, (program, *words)
        case "py":
            path, class_name = _bot_file(target, base)
            return class_name or Path(path).stem, (path, class_name)
        case "user":
            if not is_name(target):
                raise ValueError(f"a user's name is {NAME_RULE}")
            return target, ()
    shown = [f"{key}={options[key]}" for key in _AI_OPTIONS if key in options]
    return ":".join(filter(None, [kind, ",".join(shown)])), ()


def _options(kind: str, settings: list[str]) -> dict[str, Any]:
    readers: dict[str, Callable[[str], object]] = {
        "name": _name,
        "level": lambda text: _whole_number("level", text, FULL_STRENGTH),
        "elo": lambda text: _whole_number("elo", text, MAX_ELO, MIN_ELO),
        "style": _style,
        "depth": lambda text: _whole_number("depth", text, 1000),
        "nodes": lambda text: _whole_number("nodes", text, 10**15),
        "threads": lambda text: _whole_number("threads", text, MAX_THREADS),
        "movetime": _movetime,
        "tc": lambda text: parse_clock(text, "s"),
        "ponder": _flag,
        "dir": str,
    }
    options: dict[str, Any] = {}
    for setting in settings:
        key, _, value = (part.strip() for part in setting.partition("="))
        if kind == "uci" and key.lower().startswith("option."):
            if not setting.isprintable():
                raise ValueError("an option must be one line of text")
            plain = value.lower() if value.lower() in ("true", "false") else value
            options.setdefault("engine_options", {})[key.partition(".")[2]] = plain
        elif key.lower() in _OPTIONS[kind]:
            options["clock" if key.lower() == "tc" else key.lower()] = readers[key.lower()](value)
        else:
            known = (*_OPTIONS[kind], "option.NAME") if kind == "uci" else _OPTIONS[kind]
            raise ValueError(f"{kind} has no option {key!r}; it has {', '.join(known) or 'none'}")
    return options


def _name(text: str) -> str:
    if not 0 < len(text) <= _MAX_NAME_LENGTH or printable(text) != text:
        raise ValueError(f"a name is 1 to {_MAX_NAME_LENGTH} printable characters")
    return text


def _flag(text: str) -> bool:
    if text.lower() not in ("true", "false"):
        raise ValueError("ponder must be true or false")
    return text.lower() == "true"


def _style(text: str) -> str:
    if text.lower() not in get_args(Style):
        raise ValueError(f"style must be one of {', '.join(get_args(Style))}")
    return text.lower()


def _whole_number(key: str, text: str, maximum: int, minimum: int = 1) -> int:
    if not (text.isdecimal() and len(text) < 20 and minimum <= int(text) <= maximum):
        raise ValueError(f"{key} must be a whole number from {minimum} to {maximum}")
    return int(text)


def _movetime(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= 86_400:
        raise ValueError("movetime must be a number of seconds above 0")
    return seconds


def _folder(base: Path, text: str | None) -> Path | None:
    folder = None if text is None else _absolute(base, text)
    if folder and not os.path.isdir(folder):
        raise ValueError(f"there is no folder {text}")
    return folder


def _command(text: str, base: Path) -> tuple[str, ...]:
    # A path with spaces in it needs no quotes when it is the whole command.
    is_one_path = os.path.isfile(_absolute(base, text))
    words = [text] if is_one_path else shlex.split(text, posix=os.name != "nt")
    if not words:
        raise ValueError("name the engine's command, as in uci:stockfish or 'gtp:gnugo --mode gtp'")
    program = words[0].strip('"')
    search_path = os.pathsep.join([os.environ.get("PATH", ""), _DEBIAN_GAMES])
    candidates = [str(_absolute(base, program)), str(_absolute(Path(), program))]
    if Path(program).name == program:
        candidates.insert(0, program)
    for candidate in candidates:
        if found := shutil.which(candidate, path=search_path):
            return str(Path(found).absolute()), *words[1:]
    cause = f"there is no program {program!r} that can be run; check its path"
    raise _Missing(cause, _owner_of(Path(program)))


def _bot_file(text: str, base: Path) -> tuple[str, str]:
    file, colon, class_name = text.rpartition(":")
    if not (colon and class_name.isidentifier()):
        file, class_name = text, ""
    path = _absolute(base, file)
    if path.suffix != ".py" or not os.path.isfile(path):
        raise _Missing(f"there is no Python file {file!r}", _owner_of(path))
    return str(path), class_name


def _owner_of(path: Path) -> str:
    return path.parent.name if path.stem == _SUBMISSION_STEM else path.stem


def _absolute(base: Path, text: str) -> Path:
    return (base / os.path.expanduser(text)).absolute()
