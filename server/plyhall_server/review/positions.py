"""A finished game, and the positions that can be reached from it."""

import dataclasses
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple, Self

from msgspec.structs import replace

from plyhall_games.core.betting import as_betting_game
from plyhall_games.core.game import CHANCE, AnyGame
from plyhall_games.core.observations import observation_json
from plyhall_protocol.client.replies import Moved
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.jobs.job import Job
from plyhall_server.common.ids import derive_id
from plyhall_server.table import events, player_view
from plyhall_server.table.state import Table


class PlayedMove(NamedTuple):
    """A move of a finished game."""

    seat: int
    move: str
    is_given: bool = False
    """Whether it was made for the seat, as the moves of an opening book are."""


@dataclass(frozen=True)
class FinishedGame:
    """What a review needs of a game, whether a table or a file holds it."""

    rules: AnyGame
    plies: int
    move_at: Callable[[int], PlayedMove]
    state_after: Callable[[int], Hashable]
    job_after: Callable[[int, int], Job]
    """The job for a number of plies and a seat. It holds only what the seat had seen by then."""

    @classmethod
    def of_table(cls, table: Table) -> Self:
        def move_at(index: int) -> PlayedMove:
            moved = table.plies[index].event
            assert isinstance(moved, events.Moved)
            has_left = any(each.seat == moved.seat and each.ply <= index for each in table.forfeits)
            return PlayedMove(moved.seat, moved.move, moved.book or has_left)

        def job_after(plies: int, seat: int) -> Job:
            job = player_view.job(table, seat)
            # A key of its own, since a weakened opponent's table holds wrong scores.
            return replace(job, moves=job.moves[:plies], affinity_key=derive_id("review", table.id))

        return cls(table.game, len(table.plies), move_at, table.state_after, job_after)

    def known_to(self, seat: int | None) -> "FinishedGame":
        """In poker, the game with no hole cards but the seat's own and those that were shown."""
        if not (rules := as_betting_game(self.rules)):
            return self
        end = self.state_after(self.plies)
        return dataclasses.replace(
            self, state_after=lambda plies: rules.in_hindsight(self.state_after(plies), end, seat)
        )

    def node(self, plies: int) -> "Node":
        if plies > self.plies:
            raise RequestError(ErrorCode.BAD_REQUEST, f"this game has only {self.plies} moves")
        return Node(self, plies, self.state_after(plies))


class _Step(NamedTuple):
    state: Hashable
    action: Hashable
    shown: Moved


@dataclass(frozen=True)
class Node:
    """The position after `plies` of a game's moves, and then those of a variation."""

    game: FinishedGame
    plies: int
    state: Hashable
    variation: tuple[_Step, ...] = ()

    @property
    def mover(self) -> int | None:
        rules = self.game.rules
        return None if rules.is_end(self.state) else rules.player(self.state)

    @property
    def can_be_searched(self) -> bool:
        """Whether a seat is to move, and in poker whether its cards are known."""
        rules = as_betting_game(self.game.rules)
        return self.mover not in (None, CHANCE) and not (
            rules and rules.hides_movers_cards(self.state)
        )

    @property
    def moves(self) -> tuple[Moved, ...]:
        """The variation's moves."""
        return tuple(step.shown for step in self.variation)

    def after(self, text: str) -> "Node":
        """The position after a move. Raises `InvalidMove`."""
        rules, state = self.game.rules, self.state
        action = rules.parse_move(state, text)
        view, move = rules.move_view(state, action), rules.move_text(state, action)
        step = _Step(state, action, Moved(0, 0, rules.player(state), move, view.label, view.cells))
        return Node(self.game, self.plies, rules.successor(state, action), (*self.variation, step))

    def job(self) -> Job:
        """A job for the mover, without limits."""
        rules = self.game.rules
        seat = rules.player(self.state)
        job = self.game.job_after(self.plies, seat)
        seen = (rules.describe(step.state, step.action, seat) for step in self.variation)
        is_hidden = rules.facts.hidden_information
        observation = observation_json(rules, self.state, seat) if is_hidden else None
        return replace(job, moves=(*job.moves, *seen), observation=observation)
