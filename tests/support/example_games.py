"""The example games, for this process or for a server that runs them apart."""

import contextlib
import json

from plyhall_games.core.game import CHANCE
from plyhall_games.core.registry import FACTORIES, shared_instance
from plyhall_games.plugins import discovery
from plyhall_games.plugins.environment import VARIABLE, GameFile
from tests.support.paths import CHECKOUT

EXAMPLES = CHECKOUT / "games/examples"


@contextlib.contextmanager
def offered(monkeypatch, **paths):
    """Makes files known by these names, as `serve --game` does, without running them."""
    files = [GameFile(name, str(path), "", "0", str(path)) for name, path in paths.items()]
    monkeypatch.setenv(VARIABLE, json.dumps(files))
    shared_instance.cache_clear()
    for file in files:
        discovery.register_file(file)
    try:
        yield
    finally:
        for name in paths:
            for table in (discovery.LOADERS, discovery.CONTENT_HASHES, FACTORIES):
                table.pop(name, None)
        shared_instance.cache_clear()


def random_moves(game, rng, plies):
    """The texts of at least this many random moves, after which a seat is to move."""
    state, moves = game.initial_state(), []
    while len(moves) < plies or game.player(state) == CHANCE:
        action = rng.choice(game.actions(state))
        moves.append(game.move_text(state, action))
        state = game.successor(state, action)
    return tuple(moves)


def nim_with_settings(folder):
    """A copy of Nim with a form: one row that has many choices, and whose default is not first."""
    settings = {"Heaps": {f"heaps={count}": str(count) for count in range(1, 9)}}
    text = (EXAMPLES / "nim.py").read_text("utf-8")
    path = folder / "nim.py"
    path.write_text(text.replace("rules=", f"settings={settings}, rules="), "utf-8")
    return path
