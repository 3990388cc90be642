"""The game, seat, clock and strength of the AI chosen in the lobby."""

import contextlib
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import msgspec

from plyhall_clients.display.ai_strength import DEFAULT_LEVEL, EVEN_GAME, default_opponent
from plyhall_protocol.client import requests
from plyhall_protocol.types import (
    DAY,
    MIN_ELO,
    Clock,
    Elo,
    GameInfo,
    GameSetting,
    Level,
    PlayerRequest,
)

_ELO_STEP = 100
_SEATS = ("first", "second", "random")
_CLOCKS = (
    None,
    Clock(60),
    Clock(180, 2),
    Clock(300, 3),
    Clock(600, 5),
    Clock(900, 10),
    Clock(600, periods=5, period=30),
    Clock(600, period=300, period_moves=25),
    Clock(300, delay=12),
    Clock(per_move=30),
    Clock(per_move=3 * DAY),
)


class GameSetup(msgspec.Struct):
    """The lobby's settings for a new game. They are saved as JSON between runs."""

    game: str = "chess"
    variant: str = ""
    """Settings of the game's options, if not its defaults."""
    level: Level | None = None
    elo: Elo | None = None
    even: bool = False
    """At most one of these three is set. With none, each game has its default opponent."""
    seat: str = "first"
    clock: Clock | None = None
    rated: bool = False
    settings: dict[str, str] = {}
    """The options chosen in each row of the game's form, if it has one."""

    @classmethod
    def load(cls, path: Path | None, games: Sequence[GameInfo]) -> Self:
        setup = cls()
        with contextlib.suppress(OSError, msgspec.DecodeError):
            setup = msgspec.json.decode(path.read_bytes(), type=cls) if path else setup
        if setup.game not in [game.name for game in games]:
            setup.game = games[0].name
        setup.choose_game(setup.info(games))
        return setup

    def choose_game(self, game: GameInfo) -> None:
        """Keeps the options that were chosen for this game, as far as it offers them."""
        if game.name != self.game:
            self.game, self.variant, self.settings = game.name, "", {}
        if game.settings:
            self.settings = {row.label: self.chosen(row) for row in game.settings}
            self.variant = ",".join(filter(None, self.settings.values()))
        elif self.variant not in game.variants:
            self.variant = ""

    def chosen(self, row: GameSetting) -> str:
        options = self.settings.get(row.label)
        return options if options is not None and options in dict(row.choices) else row.usual

    @property
    def spec(self) -> str:
        return f"{self.game}:{self.variant}" if self.variant else self.game

    def exact_spec(self, games: Sequence[GameInfo]) -> str:
        """The spec with even the default variant named, as a bare name lists all variants."""
        variant = self.variant or next(iter(self.info(games).variants), "")
        return f"{self.game}:{variant}" if variant else self.game

    def info(self, games: Sequence[GameInfo]) -> GameInfo:
        return next((game for game in games if game.name == self.game), games[0])

    def ai(self, games: Sequence[GameInfo]) -> PlayerRequest:
        game = self.info(games)
        if self.level:
            return PlayerRequest("ai", level=self.level)
        if self.elo and game.level_ratings:
            return PlayerRequest("ai", elo=min(self.elo, game.level_ratings[-1]))
        return EVEN_GAME if self.even and game.level_ratings else default_opponent(game)

    def set_ai(self, ai: PlayerRequest) -> None:
        self.level = None if ai.even or ai.elo else ai.level
        self.elo, self.even = ai.elo, ai.even

    def step_elo(self, direction: int, games: Sequence[GameInfo]) -> None:
        """Chooses the next round rating above or below the present strength."""
        ai, ratings = self.ai(games), self.info(games).level_ratings
        if not ratings:
            return
        present = ai.elo or ratings[(DEFAULT_LEVEL if ai.even else ai.level) - 1]
        steps = present // _ELO_STEP + 1 if direction > 0 else (present - 1) // _ELO_STEP
        self.set_ai(PlayerRequest("ai", elo=max(MIN_ELO, min(steps * _ELO_STEP, ratings[-1]))))

    def save(self, path: Path | None) -> None:
        with contextlib.suppress(OSError):  # A failure to save must not stop play.
            if path:
                path.write_bytes(msgspec.json.encode(self))

    def cycle(self, name: str, games: Sequence[GameInfo]) -> None:
        choices: dict[str, Sequence[object]] = {
            "variant": ("", *self.info(games).variants[1:]),
            "seat": _SEATS,
            "clock": _CLOCKS,
            "rated": (False, True),
        }
        present = getattr(self, name)
        values = choices[name]
        following = values.index(present) + 1 if present in values else 0
        setattr(self, name, values[following % len(values)])

    def against(self, opponent: PlayerRequest, *, private: bool = False) -> requests.Create:
        """A request for a game. Further seats copy an AI or random opponent, or else stay open."""
        me, is_server_player = PlayerRequest("me"), opponent.kind in ("ai", "random")
        seats = (opponent, me) if self.seat == "second" else (me, opponent)
        return requests.Create(
            game=self.spec,
            seats=seats,
            fill=opponent if is_server_player else PlayerRequest("open"),
            shuffle=self.seat == "random",
            clock=self.clock,
            rated=self.rated,
            private=private,
            view=True,
        )

    def alone(self) -> requests.Create:
        return requests.Create(
            game=self.spec, seats=(PlayerRequest("me"),), clock=self.clock, view=True
        )

    def seek(self) -> requests.Seek:
        return requests.Seek(game=self.spec, clock=self.clock, rated=self.rated, view=True)
