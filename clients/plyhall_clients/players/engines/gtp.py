"""A `gtp:` player: any Go engine."""

import asyncio
import contextlib

from plyhall_clients.players.bot_api import Turn
from plyhall_clients.players.engines.engine_process import EnginePlayer
from plyhall_clients.players.engines.gtp_time import GtpTime
from plyhall_clients.players.player import START_SECONDS, PlayerError, PlayResult
from plyhall_clients.players.sandbox import Sandbox
from plyhall_clients.players.specs import PlayerSpec
from plyhall_games.builtin.go.game import Go
from plyhall_games.builtin.go.setup_stones import with_setup_stones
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

    async def begin_game(self) -> None:
        self._board_commands = []
        if not self._engine.is_running:
            await self._restart()
        try:
            async with asyncio.timeout(START_SECONDS):
                self._commands = set((await self._ask("list_commands")).split())
        except TimeoutError:
            raise PlayerError("no answer", "it does not answer as a GTP engine") from None

    async def choose(self, turn: Turn) -> PlayResult:
        game = turn.rules
        assert isinstance(game, Go)
        await self._sync_board(game, turn)
        if "accept" in turn.legal_moves:
            return PlayResult("resume" if await self._disputes_the_count(game, turn) else "accept")
        colour = _COLOURS[turn.seat]
        if times := self._time.left(turn, self._movetime(turn)):
            await self._ask_optional("time_left {} {} {}".format(colour, *times))
        must_capture = "resume" in turn.history and _CLEANUP in self._commands
        move = (await self._ask(f"{_CLEANUP if must_capture else 'genmove'} {colour}")).lower()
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

    async def _disputes_the_count(self, game: Go, turn: Turn) -> bool:
        """Whether the proposal does not win, and the engine's own dead stones score better."""
        state, sign = turn.state, -1 if turn.seat else 1
        assert isinstance(state, bytes)
        proposed = sign * game.proposal(state).lead
        if proposed > 0 or (dead := await self._ask_optional("final_status_list dead")) is None:
            return False
        cleared = with_setup_stones(game, state, dict.fromkeys(dead.upper().split(), "."))
        claimed = sign * game.score_with_all_alive(cleared).lead
        return claimed > proposed and claimed >= 0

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


def _commands_for(game: Go, turn: Turn) -> list[str]:
    setup = game.position(state_after(game, turn.start)).setup()
    commands = [f"boardsize {game.size}", "clear_board", f"komi {game.komi:g}"]
    for colour, letter in zip(_COLOURS, "XO", strict=True):
        commands += [f"play {colour} {point}" for point in setup.points_of(letter)]
    for ply, move in enumerate(turn.history, start=setup.seat):
        if move not in ("accept", "resume"):
            commands.append(f"play {_COLOURS[ply % 2]} {move.lower()}")
    return commands
