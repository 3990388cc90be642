"""Turns games as files give them, one by one, into records: one for each match or money game."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from plyhall_games.builtin.backgammon import decisions
from plyhall_games.builtin.backgammon.game import Backgammon
from plyhall_games.builtin.backgammon.movegen import most_to_lose
from plyhall_games.builtin.backgammon.notation import NO_PLAY
from plyhall_games.builtin.backgammon.rules import Rules
from plyhall_games.builtin.backgammon.state import START, Phase, State
from plyhall_games.core.errors import GameError, IllegalMove, InvalidPosition
from plyhall_games.core.registry import load_registered
from plyhall_games.core.text_files import BadFile, Source
from plyhall_games.records.record import RECORD_FORMAT, Ply, Record


class Turn(NamedTuple):
    """A roll with its play, or a cube action."""

    line: int
    kind: Literal["roll", "double", "take", "drop", "beaver", "raccoon"]
    seat: int | None = None
    """Missing where the file is no sure guide to it."""
    dice: str = ""
    play: str = ""
    """Empty if no checker could move, or if the game ended first."""


class Win(NamedTuple):
    """A game's result, as its file states it."""

    seat: int
    points: int | None
    takes_match: bool = False


@dataclass(kw_only=True)
class Transcript:
    """One game of a file, not yet checked against the rules."""

    line: int
    rules: Rules
    players: list[str]
    score: tuple[int, int]
    turns: list[Turn]
    first_seat: int
    win: Win | None
    start: State = START
    is_crawford: bool | None = None
    """Missing if the format does not say."""
    event: str | None = None
    date: str | None = None


def records(
    path: Source, games: Iterable[tuple[int, Transcript | BadFile]]
) -> Iterator[tuple[int, Record | BadFile]]:
    """A game that is bad or missing splits its match: the rest begins at the score it states."""
    replay: _Replay | None = None
    for line, game in games:
        if replay and not (isinstance(game, Transcript) and replay.is_continued_by(game)):
            yield replay.first.line, replay.record()
            replay = None
        if isinstance(game, BadFile):
            yield line, game
            continue
        try:
            replay = replay or _Replay(game)
            replay.add(game)
        except GameError as error:
            if replay and replay.first is not game:
                yield replay.first.line, replay.record()
            yield line, BadFile(path, replay.line if replay else line, str(error))
            replay = None
    if replay:
        yield replay.first.line, replay.record()


def load_backgammon(spec: str) -> Backgammon:
    game = load_registered(spec)
    assert isinstance(game, Backgammon)
    return game


class _Replay:
    """The moves of one record, with the state before each and after the last."""

    def __init__(self, first: Transcript) -> None:
        self.first, self.line = first, first.line
        self._game = load_backgammon(first.rules.spec)
        self._states = [_start_of(first)]
        self._moves: list[str] = []
        self._win: Win | None = None
        """A result that the moves alone do not give."""

    @property
    def _state(self) -> State:
        return self._states[-1]

    def is_continued_by(self, game: Transcript) -> bool:
        first, state = self.first, self._state
        is_next = state.last_game and state.is_opening and game.start.is_opening and not self._win
        is_same_match = (game.rules, game.players) == (first.rules, first.players)
        return bool(is_next) and is_same_match and game.score == state.score

    def add(self, game: Transcript) -> None:
        """Adds all of a game, or raises `GameError` and adds none of it."""
        plies, number, self.line = len(self._moves), self._state.game_number, game.line
        try:
            for turn in game.turns:
                self.line = turn.line
                if self._state.game_number > number:
                    raise IllegalMove("the game is over")
                self._add_turn(game, turn)
            if game.win and self._state.game_number == number:
                self._add_win(game.win)
        except GameError:
            del self._moves[plies:], self._states[plies + 1 :]
            raise

    def record(self) -> Record:
        game, first, start, end = self._game, self.first, self._states[0], self._state
        record = Record(
            format=RECORD_FORMAT,
            game=game.rules.spec,
            players=first.players,
            moves=list(map(Ply, self._moves)),
            start=None if start == START else game.position_text(start),
            event=first.event,
            time=first.date,
        )
        if end.is_over:
            winner, points, _ = game.rules.result(end)
            record.reason = game.end_reason(end)
        elif self._win:
            winner, points = self._win.seat, 1
        else:
            return record
        # An automatic double, which we do not play, may have raised the points of a money game.
        stake = 1 if game.rules.match_length else (self._win and self._win.points) or points
        record.scores = [float(seat == winner) for seat in (0, 1)]
        record.utilities = [float(stake if seat == winner else -stake) for seat in (0, 1)]
        return record

    def _move(self, text: str) -> None:
        move = self._game.parse_move(self._state, text)
        self._states.append(self._game.successor(self._state, move))
        self._moves.append(move)

    def _add_turn(self, game: Transcript, turn: Turn) -> None:
        state, follows_beaver = self._state, self._moves[-1:] == [decisions.BEAVER]
        if turn.kind == "raccoon" or (follows_beaver and turn.kind in ("beaver", "double")):
            raise IllegalMove("a raccoon, which doubles again after a beaver, is not played here")
        if follows_beaver and turn.kind == "take":
            return
        if not (state.is_opening or state.is_over or turn.seat in (None, state.decider)):
            raise IllegalMove(f"this {turn.kind} is out of turn")
        if turn.kind != "roll":
            self._move(turn.kind)
            return
        if state.phase is Phase.CUBE:
            self._move(decisions.ROLL)
        if state.dice != tuple(sorted(map(int, turn.dice), reverse=True)):
            # White's die comes first in the opening roll.
            self._move("".join(sorted(turn.dice, reverse=not game.first_seat)))
        if turn.play or turn is not game.turns[-1] or NO_PLAY in self._game.actions(self._state):
            self._move(turn.play or NO_PLAY)

    def _add_win(self, win: Win) -> None:
        """Ends the game by the drop or the concession that its result implies."""
        rules, state = self._game.rules, self._state
        is_dropped = state.phase is Phase.DOUBLED and win.seat == state.seat
        size = 1 if is_dropped else min(math.ceil((win.points or 1) / state.cube), 3)
        points = state.score[win.seat] + size * state.cube
        is_forfeit = win.takes_match and points < rules.match_length
        if is_dropped and not is_forfeit:
            self._move(decisions.DROP)
        elif not (is_forfeit or state.is_over or rules.is_plain or state.phase is Phase.DOUBLED):
            self._concede(1 - win.seat, size)
        if self._state.game_number == state.game_number:
            self._win = win

    def _concede(self, loser: int, size: int) -> None:
        state = self._state
        has_choice = state.dice or state.phase is Phase.CUBE
        if has_choice and state.seat == loser and size <= most_to_lose(state.own, state.other):
            self._move(decisions.CONCESSIONS[size])
            if self._state.phase is Phase.CONCEDING:
                self._move(decisions.ACCEPT)
            return
        if state.dice and not self._moves:
            return
        if state.dice:  # The concession takes the place of this roll, which was never played.
            del self._moves[-1], self._states[-1]
        elif has_choice:
            self._move(decisions.ROLL)
        self._move(decisions.RECORDED_CONCESSIONS[loser, size])


def _start_of(game: Transcript) -> State:
    rules, state = game.rules, game.start
    if length := rules.match_length:
        if max(game.score) >= length:
            raise InvalidPosition(f"a match to {length} is over at {max(game.score)} points")
        is_crawford = game.is_crawford
        if is_crawford is None:
            is_crawford = all(turn.kind == "roll" for turn in game.turns)
        has_rule = rules.has_cube and rules.crawford
        is_crawford = is_crawford and has_rule and max(game.score) == length - 1 > min(game.score)
        state = state._replace(score=game.score, is_crawford=is_crawford)
    if state.is_opening or state.dice or state.is_over or state.phase > Phase.CUBE:
        return state
    return rules.before_roll(state._replace(phase=Phase.CHECKERS))
