"""A `gtp:` player: any Go engine."""

import asyncio
import contextlib

from plyhall_clients.players.bot_api import Turn
from plyhall_clients.players.engines.engine_process import EnginePlayer
from plyhall_clients.players.engines.gtp_time import GtpTime
from plyhall_clients.players.player import START_SECONDS, PlayerError, PlayResult
from plyhall_clients.players.sandbox import Sandbox
from plyhall_clients.players.specs import PlayerSpec
from plyhall_games.builtin.go.disputes import answer_to_marks, must_capture
from plyhall_games.builtin.go.game import Go
from plyhall_games.core.game import state_after

GAME = Go.facts.name

_COLOURS = "bw"
_CLEANUP = "kgs-genmove_cleanup"
_MAX_RESPONSE_LINES = 1000


class _CommandFailed(PlayerError):
    """The engine answered a command with `?`."""

    def __init__(self, command: str, cause: str) -> None:
        super().__init__("crash", f"it refused {command!r}: {cause[:200]}")


class GtpPlayer(EnginePlayer):
    """A Go engine that speaks the Go Text Protocol."""

    def __init__(self, spec: PlayerSpec, time_share: float, sandbox: Sandbox | None = None) -> None:
        super().__init__(spec, time_share, sandbox)
        self._commands: set[str] = set()
        self._time = GtpTime()
        self._board_commands: list[str] = []
        """The commands that set up the engine's current board."""
        self._rules = "chinese"
        """An engine is told the rules only when they change, so that its own settings stand."""
        self._handicap: list[str] | None = None
        self._dead: dict[str, list[str] | None] = {}
        """The engine's dead stones on each board that was counted, as asking may be slow."""

    async def _get_ready(self) -> None:
        self._board_commands, self._handicap, self._dead = [], None, {}
        if not self._engine.is_running:
            self._rules = "chinese"
            await self._restart()
        try:
            async with asyncio.timeout(START_SECONDS):
                self._commands = set((await self._ask("list_commands")).split())
        except TimeoutError:
            remedy = "it may need arguments, as in 'gtp:gnugo --mode gtp'"
            cause = f"it does not answer as a GTP engine; {remedy}"
            raise PlayerError("no answer", cause) from None

    async def choose(self, turn: Turn) -> PlayResult:
        game, state = turn.rules, turn.state
        assert isinstance(game, Go) and isinstance(state, bytes)
        if game.rules != self._rules:
            await self._ask_optional(f"kgs-rules {game.rules}")
            self._rules = game.rules
        if game.position(state).setup().to_place and (point := await self._place(game, turn)):
            return PlayResult(point)
        await self._sync_board(game, turn)
        if "accept" in turn.legal_moves:
            return PlayResult(await self._answer_count(game, state, turn))
        colour = _COLOURS[turn.seat]
        if times := self._time.left(turn, self._movetime(turn)):
            await self._ask_optional("time_left {} {} {}".format(colour, *times))
        cleans_up = must_capture(game, state, turn.history) and _CLEANUP in self._commands
        move = (await self._ask(f"{_CLEANUP if cleans_up else 'genmove'} {colour}")).lower()
        self._board_commands.append(f"play {colour} {move}")
        return PlayResult(move, resigns=move == "resign")

    async def _sync_board(self, game: Go, turn: Turn) -> None:
        """Sends the commands that bring the engine's board to this turn's position."""
        wanted, sent = _commands_for(game, turn), self._board_commands
        if sent != wanted[: len(sent)]:
            sent = []  # Moves were taken back.
        self._board_commands = []
        for command in wanted[len(sent) :]:
            await self._ask(command)
        if not sent:
            await self._time.announce(turn, self._movetime(turn), self._ask_optional)
        self._board_commands = wanted

    async def _place(self, game: Go, turn: Turn) -> str | None:
        """The next of the engine's free handicap stones. It may offer too few, or none."""
        if self._handicap is None:
            self._board_commands = []
            for command in _empty_board(game):
                await self._ask(command)
            points = await self._ask_optional(f"place_free_handicap {game.handicap}")
            self._handicap = (points or "").upper().split()
        return next((point for point in self._handicap if point in turn.legal_moves), None)

    async def _answer_count(self, game: Go, state: bytes, turn: Turn) -> str:
        """Accepts a win. Otherwise it marks the engine's dead stones, if they score better."""
        stones = game.position(state).setup().stones
        is_marking = bool(turn.history) and game.is_mark(turn.history[-1])
        if game.score(state).lead * (-1 if turn.seat else 1) > 0 and not is_marking:
            return "accept"
        if stones not in self._dead:
            listed = await self._ask_optional("final_status_list dead")
            self._dead[stones] = None if listed is None else listed.upper().split()
        if (dead := self._dead[stones]) is None:
            dead = list(game.position(state).first_marks())
        may_mark = any(map(game.is_mark, turn.legal_moves))
        return answer_to_marks(game, state, turn.history, dead, may_mark=may_mark)[0]

    async def _ask(self, command: str) -> str:
        """Returns the engine's response, which runs from `=` or `?` to an empty line."""
        lines: list[str] = []

        def read_line(line: str) -> str | None:
            if lines and not line:
                return "\n".join(lines)
            if lines or line.startswith(("=", "?")):
                lines[_MAX_RESPONSE_LINES:] = [line]
            return None

        response = await self._engine.request(command, read_line)
        if response.startswith("?"):
            raise _CommandFailed(command, response[1:].strip())
        return response[1:].strip()

    async def _ask_optional(self, command: str) -> str | None:
        """Sends an optional command. Returns `None` if the engine lacks or rejects it."""
        if command.split()[0] in self._commands:
            with contextlib.suppress(_CommandFailed):
                return await self._ask(command)
        return None


def _empty_board(game: Go) -> list[str]:
    return [f"boardsize {game.size}", "clear_board", f"komi {game.komi:g}"]


def _commands_for(game: Go, turn: Turn) -> list[str]:
    setup = game.position(state_after(game, turn.start)).setup()
    commands = _empty_board(game)
    for colour, letter in zip(_COLOURS, "XO", strict=True):
        commands += [f"play {colour} {point}" for point in setup.points_of(letter)]
    seat = setup.seat
    for number, move in enumerate(turn.history, start=1):
        if not (move in ("accept", "resume") or game.is_mark(move)):
            commands.append(f"play {_COLOURS[seat]} {move.lower()}")
        if number >= setup.to_place and not game.is_mark(move):
            seat = 1 - seat
    return commands
