"""The server's stand-in for a user's game, whose code runs in a rules process."""

import functools
import itertools
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, ParamSpec, TypeVar, cast

import msgspec

from plyhall_games.core.errors import FaultyGame
from plyhall_games.core.game import AnyGame, Facts, Game
from plyhall_games.core.observations import observation_json
from plyhall_games.core.view import MoveView, View
from plyhall_server.common.cpu_quota import CpuShare, Steps, run_slice
from plyhall_server.isolation import answers
from plyhall_server.isolation.answers import Answers, Question, Rules
from plyhall_server.isolation.child import Failure
from plyhall_server.isolation.pool import RulesPool

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_MOVES_PER_RESTORE_CALL = 20
_RECENT_STATES = 4_096
_THREAD_SLICE_SECONDS = 0.02
_numbers = itertools.count()


@dataclass(eq=False, slots=True)
class Node:
    """A state in the rules process: how to reach it again, and what is known about it."""

    parent: "Node | None" = field(repr=False)
    text: str | None
    """The move from `parent`, or else the start position."""
    known: Answers = field(default_factory=dict, repr=False)
    number: int = field(default_factory=_numbers.__next__)


class IsolatedGame(Game[Node, str]):
    """Forwards the rules to a process. Actions are their texts.

    A new state arrives with all that is needed to show it. Only reaching a new state, parsing
    unusual text and forfeiting wait for the process; code that does those goes through `run_rules`.
    """

    def __init__(
        self, pool: RulesPool, name: str, facts: Facts | None, /, **options: object
    ) -> None:
        """Given `facts`, it does not wait for the process. That serves only to list tables."""
        self.pool = pool
        self._rules = Rules(name, tuple(options.items()))
        self.facts, self._starts = (
            (facts, ()) if facts else pool.process.call(answers.facts_and_starts, self._rules)
        )

    def start_positions(self) -> Sequence[str]:
        return self._starts

    def initial_state(self) -> Node:
        return _first_node(self, self._rules, None)

    def parse_position(self, text: str) -> Node:
        return _first_node(self, self._rules, text)

    def successor(self, state: Node, action: str) -> Node:
        return _next_node(self, state, action)

    def player(self, state: Node) -> int:
        return self._ask(state, int, "player")

    def movers(self, state: Node) -> Sequence[int]:
        return self._ask(state, tuple[int, ...], "movers")

    def actions(self, state: Node) -> Sequence[str]:
        return self._ask(state, tuple[str, ...], "actions")

    def is_end(self, state: Node) -> bool:
        return self._ask(state, bool, "is_end")

    def utility(self, state: Node) -> Sequence[float]:
        return self._ask(state, tuple[float, ...], "utility")

    def probabilities(self, state: Node) -> Sequence[float]:
        return self._ask(state, tuple[float, ...], "probabilities")

    def observation(self, state: Node, seat: int | None) -> Hashable:
        return state, seat

    def observation_json(self, state: Node, seat: int | None) -> str:
        return self._ask(state, str, "observation", seat)

    def view(self, observation: Hashable) -> View:
        assert isinstance(observation, tuple)
        return self._ask(observation[0], View, "view", observation[1])

    def describe(self, state: Node, action: str, seat: int | None) -> str:
        return self._ask(state, str, "describe", action, seat)

    def forfeit(self, state: Node, seat: int, reason: str) -> Sequence[float]:
        return self._ask(state, tuple[float, ...], "forfeit", seat, reason)

    def withdrawal(self, state: Node, seat: int) -> str | None:
        return self._ask_optional(state, "withdrawal", seat)

    def has_finished(self, state: Node, seat: int) -> bool:
        return self._ask(state, bool, "has_finished", seat)

    def end_reason(self, state: Node) -> str:
        return self._ask(state, str, "end_reason")

    def position_text(self, state: Node) -> str | None:
        return self._ask_optional(state, "position_text")

    def move_view(self, state: Node, action: str) -> MoveView:
        if ("move_view", action) not in state.known and ("move_views",) in state.known:
            views = self._ask(state, dict[str, MoveView], "move_views")
            if action in views:
                return views[action]
        return self._ask(state, MoveView, "move_view", action)

    def parse_move(self, state: Node, text: str) -> str:
        if ("actions",) in state.known and text in self.actions(state):
            return text
        return self._ask(state, str, "parse_move", text)

    def call_at(
        self, node: Node, function: Callable[..., _Result | None], *rest: object
    ) -> _Result:
        """Calls a function about a state, which is rebuilt first if the process has lost it."""
        process = self.pool.process
        while (result := process.call(function, node.number, *rest)) is None:
            path = [node]
            while parent := path[-1].parent:
                path.append(parent)
            reached, *ahead = reversed(path)
            process.call(answers.restore, reached.number, self._rules, reached.text)
            for first in range(0, len(ahead), _MOVES_PER_RESTORE_CALL):
                steps = ahead[first : first + _MOVES_PER_RESTORE_CALL]
                moves = [step.text for step in steps]
                process.call(answers.restore_after, reached.number, moves, steps[-1].number)
                reached = steps[-1]
        return result

    def _ask(self, node: Node, kind: type[_Result], *question: object) -> _Result:
        value: _Result = _decode(self._answer(node, question), cast(Hashable, kind), question[0])
        return value

    def _ask_optional(self, node: Node, *question: object) -> str | None:
        value: str | None = _decode(self._answer(node, question), str | None, question[0])
        return value

    def _answer(self, node: Node, question: Question) -> bytes:
        if (answer := node.known.get(question)) is None:
            answer = self.call_at(node, answers.ask, question)[question]
            if not isinstance(answer, Failure):  # Or wrong moves could fill the memory.
                node.known[question] = answer
        if isinstance(answer, Failure):
            raise answer.error()
        return answer


observation_json.register(IsolatedGame, IsolatedGame.observation_json)


async def run_rules(
    game: AnyGame,
    function: Callable[_Arguments, _Result],
    *args: _Arguments.args,
    **kwargs: _Arguments.kwargs,
) -> _Result:
    """Calls a function that uses `game`: at once, or on a thread if it may wait for a process."""
    if not isinstance(game, IsolatedGame):
        return function(*args, **kwargs)
    return await game.pool.run(functools.partial(function, *args, **kwargs))


async def run_steps(game: AnyGame, steps: Steps, share: CpuShare) -> None:
    """Runs long work that uses `game` in slices, between which other tables get their turn."""
    if not isinstance(game, IsolatedGame):
        await share.run(steps)
        return
    while not await run_rules(game, run_slice, steps, _THREAD_SLICE_SECONDS):
        async with share.turn():
            share.spend(_THREAD_SLICE_SECONDS)


@functools.lru_cache(maxsize=_RECENT_STATES)
def _first_node(game: IsolatedGame, rules: Rules, start: str | None) -> Node:
    node = Node(None, start)
    node.known = game.pool.process.call(answers.begin, node.number, rules, start)
    return node


@functools.lru_cache(maxsize=_RECENT_STATES)
def _next_node(game: IsolatedGame, parent: Node, move: str) -> Node:
    node = Node(parent, move)
    about_move, node.known = game.call_at(parent, answers.play, move, node.number)
    parent.known.update(about_move)
    return node


@functools.lru_cache(maxsize=64)
def _decode(answer: bytes, kind: Any, method: str) -> Any:
    try:
        return msgspec.msgpack.decode(answer, type=kind)
    except msgspec.ValidationError as error:
        raise FaultyGame(f"{method}() gives the wrong type: {error}") from None
