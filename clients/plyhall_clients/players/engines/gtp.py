"""A `gtp:` player: any Go engine."""

import asyncio
import contextlib

from plyhall_clients.players.bot_api import Turn
from plyhall_clients.players.engines.gtp_process import GtpProcess, Refused
from plyhall_clients.players.player import START_SECONDS, Mover, PlayerError, PlayResult
from plyhall_clients.players.specs import PlayerSpec
from plyhall_games.builtin.go.game import Go
from plyhall_games.builtin.go.setup_stones import with_changes
from plyhall_games.core.game import state_after

GAME = Go.facts.name

_COLOURS = "bw"
_CLEANUP = "kgs-genmove_cleanup"


class GtpMover(Mover):
    def __init__(self, spec: PlayerSpec, share: float) -> None:
        """`share` is how much of a fixed time for each move the engine is told to use."""
        self._spec = spec
        self._share = share
        self._engine: GtpProcess | None = None
        self._commands: set[str] = set()
        self._told: list[str] = []
        """The commands that have brought the engine's board to where it stands."""

    async def begin_game(self) -> None:
        self._told = []
        if self._engine is None or not self._engine.is_running:
            await self.close()
            self._engine = GtpProcess()
            await self._engine.start(self._spec)
        try:
            async with asyncio.timeout(START_SECONDS):
                self._commands = set((await self._ask("list_commands")).split())
        except TimeoutError:
            raise PlayerError("no answer", "it does not answer as a GTP engine") from None

    async def choose(self, turn: Turn) -> PlayResult:
        game = turn.rules
        assert isinstance(game, Go)
        await self._catch_up(game, turn)
        if "accept" in turn.legal_moves:
            return PlayResult("resume" if await self._disputes_the_count(game, turn) else "accept")
        colour = _COLOURS[turn.seat]
        if times := self._times(turn):
            await self._offer("time_left {} {} {}".format(colour, *times))
        must_capture = "resume" in turn.history and _CLEANUP in self._commands
        move = (await self._ask(f"{_CLEANUP if must_capture else 'genmove'} {colour}")).lower()
        self._told.append(f"play {colour} {move}")
        return PlayResult(move, resigns=move == "resign")

    async def close(self) -> None:
        if self._engine:
            await self._engine.close()

    def last_dialogue(self) -> list[str]:
        return self._engine.dialogue.last_lines() if self._engine else []

    async def _catch_up(self, game: Go, turn: Turn) -> None:
        wanted, told = _commands_for(game, turn), self._told
        if told != wanted[: len(told)]:
            told = []  # Moves were taken back.
        self._told = []
        for command in wanted[len(told) :]:
            await self._ask(command)
        if not told and (times := self._times(turn)):
            seconds, stones = times
            await self._offer(
                f"time_settings {f'0 {seconds}' if stones else f'{seconds} 0'} {stones}"
            )
        self._told = wanted

    def _times(self, turn: Turn) -> tuple[int, int] | None:
        """The whole seconds that it has, and for how many stones: 0 is for the rest of the game."""
        seconds = self._spec.movetime
        if turn.time_left is not None and turn.per_move:
            seconds = min(self._share * turn.time_left, seconds or turn.time_left)
        if seconds:
            return max(1, int(seconds)), 1
        return None if turn.time_left is None else (max(1, int(turn.time_left)), 0)

    async def _disputes_the_count(self, game: Go, turn: Turn) -> bool:
        """Only if the proposal does not win for it, and its own list of dead stones does better."""
        state, sign = turn.state, -1 if turn.seat else 1
        assert isinstance(state, bytes)
        proposed = sign * game.proposal(state).lead
        if proposed > 0 or (dead := await self._offer("final_status_list dead")) is None:
            return False
        cleared = with_changes(game, state, dict.fromkeys(dead.upper().split(), "."))
        claimed = sign * game.count_as_it_stands(cleared).lead
        return claimed > proposed and claimed >= 0

    async def _ask(self, command: str) -> str:
        assert self._engine is not None
        return await self._engine.ask(command)

    async def _offer(self, command: str) -> str | None:
        """For a command that the protocol lets an engine do without."""
        if command.split()[0] in self._commands:
            with contextlib.suppress(Refused):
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
