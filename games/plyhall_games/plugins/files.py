"""Loads a game from a file: Python, or a tree or a matrix that is written out."""

import contextlib
import functools
import hashlib
import inspect
import sys
import types
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Final, NamedTuple

from plyhall_games.core.errors import UnknownGame
from plyhall_games.core.game import Game
from plyhall_games.core.registry import GameFactory
from plyhall_games.core.simultaneous import SimultaneousGame
from plyhall_games.core.text_files import BadFile, numbered_lines
from plyhall_games.matrices.loading import MATRIX_SUFFIXES, read_matrix
from plyhall_games.matrices.matrix_game import matrix_factory
from plyhall_games.plugins.error_boundary import explain
from plyhall_games.plugins.validate_class import factory_for
from plyhall_games.trees.loading import TREE_SUFFIXES, load_tree_game, name_of_file

SUFFIXES: Final = (".py", *TREE_SUFFIXES, *MATRIX_SUFFIXES)
_HASH_LENGTH = 10


class LoadedFile(NamedTuple):
    """A game that was loaded from a file, and the hash of its source."""

    factory: GameFactory
    content_hash: str


def load_file(path: Path, class_name: str = "", copy: Path | None = None) -> LoadedFile:
    """Loads the game at `path`, reading the text from `copy` if given. Raises `BadFile`."""
    source = copy or path
    if path.suffix.lower() != ".py":
        return LoadedFile(_written_out(source), _digest([source.read_text("latin-1")]))
    text = "".join(line + "\n" for _, line in numbered_lines(source))
    module, helpers = _run(path, text)
    try:
        factory = factory_for(_game_class(module, class_name, path))
    except UnknownGame as error:
        raise BadFile(path, None, str(error)) from None
    return LoadedFile(factory, _digest([text, class_name, *helpers]))


def _written_out(path: Path) -> GameFactory:
    if path.suffix.lower() in MATRIX_SUFFIXES:
        return matrix_factory(read_matrix(path), name_of_file(path))
    game = load_tree_game(path)
    return GameFactory(game.facts, lambda: game)


@functools.cache
def _run(path: Path, text: str) -> tuple[types.ModuleType, list[str]]:
    """The module, and the text of each module that it imported from its own folder."""
    absolute_path = path.resolve()
    folder, before = absolute_path.parent, set(sys.modules)
    # A game saved as random.py must not take the place of a module that is in use.
    module = types.ModuleType(f"plyhall_user_game_{_digest([str(absolute_path), text])}")
    module.__file__ = str(absolute_path)
    vars(module)["print"] = _print_to_stderr
    sys.modules[module.__name__] = module
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    try:
        with contextlib.redirect_stdout(sys.stderr):
            exec(compile(text, module.__file__, "exec", dont_inherit=True), vars(module))
    except SyntaxError as error:
        culprit = path if error.filename in (module.__file__, None) else Path(error.filename)
        raise BadFile(culprit, error.lineno, f"{type(error).__name__}: {error.msg}") from error
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        cause = explain(error, module.__file__).removeprefix(f"{path.name}:")
        line, _, rest = cause.partition(": ")
        where = (int(line), rest) if line.isdigit() else (None, cause)
        raise BadFile(path, *where) from error
    imported = (sys.modules[name] for name in sorted(set(sys.modules) - before - {module.__name__}))
    files = [Path(getattr(each, "__file__", None) or "") for each in imported]
    return module, [file.read_text("latin-1") for file in files if file.parent == folder]


def _print_to_stderr(*values: object, **options: Any) -> None:
    """Replaces `print` in a user's game, since standard output holds a command's results."""
    print(*values, **{"file": sys.stderr, **options})


def _game_class(module: types.ModuleType, class_name: str, path: Path) -> object:
    classes = {
        name: value
        for name, value in vars(module).items()
        if inspect.isclass(value)
        and issubclass(value, Game)
        and value not in (Game, SimultaneousGame)
    }
    if class_name:
        if class_name not in classes:
            raise UnknownGame(f"it has no subclass of plyhall.Game named {class_name}")
        return classes[class_name]
    defined_here = {
        name: each for name, each in classes.items() if each.__module__ == module.__name__
    }
    candidates = list(dict.fromkeys((defined_here or classes).values()))
    if not candidates:
        raise UnknownGame("it has no subclass of plyhall.Game")
    concrete = [
        each for each in candidates if hasattr(each, "facts") and not inspect.isabstract(each)
    ]
    if len(concrete) > 1:
        names = [each.__name__ for each in concrete]
        raise UnknownGame(
            f"it has the games {', '.join(names)}; name one, as in {path.name}:{names[0]}"
        )
    return (concrete or candidates)[-1]


def _digest(texts: Iterable[str]) -> str:
    content = "\0".join(texts).encode(errors="replace")
    return hashlib.sha256(content).hexdigest()[:_HASH_LENGTH]
