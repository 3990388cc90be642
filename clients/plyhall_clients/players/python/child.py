"""The child process of a `py:` player. It exchanges JSON lines with its parent."""

import importlib.util
import inspect
import json
import os
import queue
import signal
import sys
import threading
from pathlib import Path
from typing import Any, TextIO

from plyhall_clients.errors import UserError
from plyhall_clients.players.bot_api import Bot, Turn
from plyhall_clients.players.python.call_bot import BotCaller, bot_traceback


def load_bot_class(path: Path, class_name: str) -> type[Bot]:
    sys.path.insert(0, str(path.parent))
    # A bot saved as random.py or chess.py must not take the place of a module that is in use.
    name = "plyhall_user_bot" if path.stem in sys.modules else path.stem
    spec = importlib.util.spec_from_file_location(name, path)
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


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, replies = _take_standard_streams()
    inbox: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()

    def report(**fields: str) -> None:
        print(json.dumps(fields), file=replies, flush=True)

    try:
        bot_class = load_bot_class(Path(sys.argv[1]), sys.argv[2])
        caller = BotCaller(bot_class)
        while True:
            if fields := inbox.get():
                frozen: dict[str, Any] = {
                    k: tuple(v) if isinstance(v, list) else v for k, v in fields.items()
                }
                report(move=caller.move(Turn(**frozen))[:1000])
            else:
                caller.close()
                caller = BotCaller(bot_class)
                report()
    except UserError as error:
        report(error=str(error), report="")
    except BaseException as error:
        report(error=repr(error)[:500], report=bot_traceback(error)[-8000:])
    os._exit(1)  # The listener holds a lock that an orderly exit would wait for.


if __name__ == "__main__":
    main()
