"""Tries a player in games against random moves, with no server, and says what it does wrong."""

import asyncio
import random
import time
from collections.abc import Hashable
from dataclasses import dataclass

from plyhall_clients.bots.seating import call_hook
from plyhall_clients.players.bot_api import GameEnd, GameStart, Turn
from plyhall_clients.players.player import Player, PlayerError
from plyhall_games.catalog import load_game
from plyhall_games.core.betting import as_betting_game
from plyhall_games.core.errors import InvalidMove
from plyhall_games.core.game import CHANCE, actions_by_text, state_after
from plyhall_games.core.observations import observation_json
from plyhall_games.core.scores import scores_of
from plyhall_games.core.simultaneous import moves_seen

NO_CLOCK_SECONDS = 10
_MARGIN_SECONDS = 0.25
_MAX_PLIES = 2_000


@dataclass
class Trial:
    """A player's trial games. It takes each seat in turn, and stops at its first fault."""

    player: Player
    game: str
    movetime: float | None
    seed: int
    games: int = 0
    moves: int = 0
    slowest: float = 0
    """The seconds of its slowest move."""
    fault: PlayerError | None = None
    turn: Turn | None = None
    """The turn that it was answering when it failed, if it was."""

    def __post_init__(self) -> None:
        self._rules = load_game(self.game)
        self._random = random.Random(self.seed)

    async def run(self, games: int, seconds: float) -> None:
        """A game is cut short after its share of the time, so that every seat is tried."""
        seats, started = len(self._rules.facts.seats), time.monotonic()
        try:
            while self.games < min(games, seats) or (
                self.games < games and time.monotonic() < started + seconds
            ):
                self.games += 1
                await self._play((self.games - 1) % seats, seconds / seats)
        except PlayerError as fault:
            self.fault = fault
        finally:
            await self.player.close()

    async def _play(self, seat: int, seconds: float) -> None:
        rules, player = self._rules, self.player
        await player.begin_game()
        if "on_game_start" in player.hooks:
            names = tuple(
                "bot" if each == seat else "random" for each in range(len(rules.facts.seats))
            )
            start = GameStart(game=self.game, seat=seat, players=names)
            await call_hook(player.on_game_start(start), "the game's start")
        position = self._random.choice(rules.start_positions() or [None])
        state, history = state_after(rules, position), list[str]()
        deadline, resigns = time.monotonic() + seconds, False
        while not (rules.is_end(state) or resigns) and len(history) < _MAX_PLIES:
            if rules.player(state) == seat:
                action, resigns = await self._ask(state, self._turn(state, seat, position, history))
                if resigns or time.monotonic() > deadline:
                    break
            else:
                is_chance = rules.player(state) == CHANCE
                odds = list(map(float, rules.probabilities(state))) if is_chance else None
                (action,) = self._random.choices(rules.actions(state), odds)
            history.append(rules.describe(state, action, seat))
            state = rules.successor(state, action)
        if "on_game_end" in player.hooks:
            await call_hook(player.on_game_end(self._end(state, seat, history)), "the game's end")

    async def _ask(self, state: Hashable, turn: Turn) -> tuple[Hashable, bool]:
        """The player's action, and whether it resigns instead."""
        self.turn, started = turn, time.monotonic()
        limit = self.movetime + _MARGIN_SECONDS if self.movetime else NO_CLOCK_SECONDS
        try:
            async with asyncio.timeout(limit):
                result = await self.player.choose(turn)
            action = None if result.resigns else self._rules.parse_move(state, result.move.strip())
        except TimeoutError:
            raise PlayerError("no answer", f"no move within {self.movetime or limit:g} s") from None
        except InvalidMove as error:
            raise PlayerError(
                "illegal move", f"it answered {result.move[:80]!r}: {error}"
            ) from None
        self.turn, self.moves = None, self.moves + 1
        self.slowest = max(self.slowest, time.monotonic() - started)
        return action, result.resigns

    def _turn(self, state: Hashable, seat: int, start: str | None, history: list[str]) -> Turn:
        rules, seats = self._rules, len(self._rules.facts.seats)
        has_secrets = rules.facts.hidden_information
        return Turn(
            game=self.game,
            seat=seat,
            position=None if has_secrets else rules.position_text(state),
            legal_moves=tuple(actions_by_text(rules, state)),
            history=moves_seen(history, state),
            start=start,
            clocks=(self.movetime,) * seats if self.movetime else None,
            per_move=self.movetime or 0,
            increments=(0,) * seats if self.movetime else None,
            raise_range=poker.raise_range(state) if (poker := as_betting_game(rules)) else None,
            _observation_json=observation_json(rules, state, seat) if has_secrets else None,
        )

    def _end(self, state: Hashable, seat: int, history: list[str]) -> GameEnd:
        """A game that was cut short ends as if the player had resigned."""
        rules = self._rules
        reason = rules.end_reason(state) if rules.is_end(state) else "resignation"
        values = rules.utility(state) if rules.is_end(state) else rules.forfeit(state, seat, reason)
        return GameEnd(
            game=self.game,
            seat=seat,
            history=tuple(history),
            reason=reason,
            scores=scores_of(values),
            utilities=tuple(map(float, values)),
        )
