"""The child process of a `py:` player. It exchanges JSON lines with its parent."""

import faulthandler
import importlib.machinery
import importlib.util
import inspect
import json
import os
import queue
import signal
import sys
import threading
import traceback
from pathlib import Path
from typing import Any, TextIO

from plyhall_clients.errors import UserError
from plyhall_clients.players.bot_api import Bot, GameEnd, GameStart, Turn
from plyhall_clients.players.processes import STACK_SIGNAL
from plyhall_clients.players.python.call_bot import BotCaller, bot_traceback, hooks_of

_MAX_REPORT = 8000


def load_bot_class(path: Path, class_name: str) -> type[Bot]:
    sys.path.insert(0, str(path.parent))
    # A bot saved as random.py or chess.py must not take the place of a module that is in use.
    name = "plyhall_user_bot" if path.stem in sys.modules else path.stem
    loader = importlib.machinery.SourceFileLoader(name, str(path))  # The suffix may be `.PY`.
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    bots = {
        key: value
        for key, value in vars(module).items()
        if inspect.isclass(value) and issubclass(value, Bot) and not inspect.isabstract(value)
    }
    if class_name:
        if class_name not in bots:
            raise UserError(f"it has no subclass of plyhall.Bot named {class_name} with a move()")
        return bots[class_name]
    own = {key: value for key, value in bots.items() if value.__module__ == name} or bots
    if not own:
        raise UserError("it has no subclass of plyhall.Bot with a move() method")
    if len(own) > 1:
        raise UserError(f"it has the bots {', '.join(own)}; name one, as in py:FILE:{min(own)}")
    return own.popitem()[1]


def _take_standard_streams() -> tuple[TextIO, TextIO]:
    """Reserves stdin and stdout for the parent.

    The bot's prints then go to standard error, and its `input()` finds nothing.
    """
    requests, replies = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


def _listen(requests: TextIO, inbox: queue.SimpleQueue[dict[str, Any]]) -> None:
    """Queues the parent's requests. Exits when the parent does, even if the bot is stuck."""
    for line in requests:
        inbox.put(json.loads(line))
    os._exit(0)


def _load(path: Path, class_name: str) -> type[Bot]:
    """Raises `UserError` with one line that says what is wrong with the file, and where."""
    try:
        return load_bot_class(path, class_name)
    except UserError:
        raise
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        place = f" ({path.name}, line {lines[-1]})" if lines else ""
        raise UserError(f"{type(error).__name__}: {str(error)[:400]}{place}") from error


def _answer(caller: BotCaller, request: dict[str, Any]) -> object:
    fields: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else value for key, value in request.items()
    }
    match fields.pop("call"):
        case "on_game_start":
            caller.on_game_start(GameStart(**fields))
        case "on_game_end":
            caller.on_game_end(GameEnd(**fields))
        case "on_offer":
            return caller.on_offer(fields.pop("offer"), Turn(**fields))
        case _:
            return caller.move(Turn(**fields))
    return None


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, replies = _take_standard_streams()
    if sys.platform != "win32":
        # Unlike a handler in Python, this works while the bot is stuck in compiled code.
        faulthandler.register(STACK_SIGNAL, replies, all_threads=False)
    inbox: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()

    def reply(**fields: object) -> None:
        print(json.dumps(fields), file=replies, flush=True)

    try:
        bot_class = _load(Path(sys.argv[1]), sys.argv[2])
        caller = BotCaller(bot_class)
        while True:
            if request := inbox.get():
                reply(result=_answer(caller, request))
            else:
                caller.close()
                caller = BotCaller(bot_class)
                reply(hooks=sorted(hooks_of(bot_class)))
    except UserError as error:
        cause = error.__cause__
        reply(error=str(error), report=bot_traceback(cause)[-_MAX_REPORT:] if cause else "")
    except BaseException as error:
        reply(error=repr(error)[:500], report=bot_traceback(error)[-_MAX_REPORT:])
    os._exit(1)  # The listener holds a lock that an orderly exit would wait for.


if __name__ == "__main__":
    main()
