"""Go's facts and options, and the rules interface over its compiled position."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from plyhall_games.builtin.go import notation, view
from plyhall_games.builtin.go.notation import MARKS, MAX_HANDICAP, SIZES, WORDS, Phase, Setup
from plyhall_games.builtin.go.position import GoPosition
from plyhall_games.builtin.go.regions import grid_of
from plyhall_games.builtin.go.score import Score, score
from plyhall_games.core.compiled_game import CompiledGame
from plyhall_games.core.errors import IllegalMove, MalformedMove, quoted
from plyhall_games.core.game import Facts
from plyhall_games.core.marking import Marking
from plyhall_games.core.registry import load_registered, register
from plyhall_games.core.spec import HasEquivalentSpecs, normalise
from plyhall_games.core.view import MoveView, View

DEFAULT_KOMI = 7.5
RULES = ("chinese", "japanese")


@register
class Go(CompiledGame, Marking, HasEquivalentSpecs):
    """Go under Chinese rules (area, positional superko) or Japanese (territory, simple ko)."""

    facts = Facts(
        name="go",
        title="Go",
        seats=("Black", "White"),
        wide_tree=True,
        options={
            "size": 9,
            "komi": DEFAULT_KOMI,
            "handicap": 0,
            "rules": "chinese",
            "placement": "fixed",
        },
        # `handicap` alone cannot imply a komi: in stored games it goes with the default.
        implied={
            "rules=japanese": "komi=6.5",
            "rules=chinese,handicap": "komi=0.5",
            "rules=japanese,handicap": "komi=0.5",
            "placement=free,handicap": "komi=0.5",
        },
        prominence=6,
        variants=("size=13", "size=19"),
        settings={
            "Size": {f"size={size}": f"{size}x{size}" for size in SIZES},
            "Scoring": {f"rules={rules}": rules.title() for rules in RULES},
            "Handicap": {"": "None"}
            | {
                f"handicap={count}": f"{count} black stones" for count in range(2, MAX_HANDICAP + 1)
            },
            "Placement": {"": "Fixed", "placement=free": "Free"},
            "Komi": {"": "Customary"}
            | {f"komi={komi}": f"{komi}" for komi in (0, 0.5, 3.5, 4.5, 5.5, 6.5, 7, 7.5)},
        },
        rules="Take turns to put a stone on a crossing, or pass. A chain of stones with no empty "
        "point beside it is captured. You may not leave your own chain so, nor repeat an earlier "
        "board. After two passes, mark the dead stones and accept, or resume play. Each side "
        "scores the points that only it reaches, with its living stones under Chinese rules or "
        "its prisoners under Japanese rules. White adds the komi.",
        move_help="Name a point, like D4, or pass. "
        "After two passes: dead D4, alive D4, accept or resume.",
    )

    def __init__(
        self,
        size: int = 9,
        komi: float = DEFAULT_KOMI,
        handicap: int = 0,
        rules: str = "chinese",
        placement: str = "fixed",
    ) -> None:
        _check_options(size, komi, handicap, rules, placement)
        placement = placement if handicap else "fixed"  # There is nothing to place.
        self.size, self.komi, self.handicap = size, komi, handicap
        self.rules, self.placement, self.is_japanese = rules, placement, rules == "japanese"
        self.predates_marks = size in (9, 13, 19) and (rules, placement) == ("chinese", "fixed")
        self.facts = replace(self.facts, usual_moves=size * size // 2, has_handicap=handicap > 0)
        if placement == "free":
            setup = Setup(size, "." * size * size, to_place=handicap)
        else:
            black = notation.handicap_points(size, handicap)
            stones = "".join("X" if name in black else "." for name in notation.point_names(size))
            setup = Setup(size, stones, seat=int(handicap > 0))
        self._initial_state = self.state_from(setup)

    @property
    def spec(self) -> str:
        options = ",".join(f"{name}={getattr(self, name)}" for name in self.facts.options)
        return normalise(f"go:{options}", self.facts)

    def position(self, state: bytes) -> GoPosition:
        return GoPosition(state, self.komi, self.is_japanese)

    def state_from(self, setup: Setup) -> bytes:
        """A state with no history. Raises `InvalidPosition`."""
        return GoPosition(setup, self.komi, self.is_japanese).snapshot()

    def initial_state(self) -> bytes:
        return self._initial_state

    def is_end(self, state: bytes) -> bool:
        return self.position(state).phase().is_over

    def actions(self, state: bytes) -> Sequence[str]:
        position = self.position(state)
        return [] if position.phase().is_over else position.legal_moves()

    def score(self, state: bytes, dead: Iterable[str] | None = None) -> Score:
        """The score with these stones dead, or else what passing and accepting would give."""
        position = self.position(state)
        marked = position.counted_dead() if dead is None else frozenset(dead)
        return score(position.setup(), marked, self.komi, is_japanese=self.is_japanese)

    def marks_towards(self, state: bytes, dead: Iterable[str]) -> list[str]:
        """The marks that leave dead just the chains of which `dead` names most stones.

        There are no more of them than the mover may still make.
        """
        position, names, wanted = self.position(state), notation.point_names(self.size), set(dead)
        setup, present, marks = position.setup(), position.counted_dead(), []
        for chain in sorted(grid_of(self.size).chains(setup.stones), key=min):
            is_dead = 2 * sum(names[point] in wanted for point in chain) > len(chain)
            if is_dead != (names[min(chain)] in present):
                marks.append(f"{'dead' if is_dead else 'alive'} {names[min(chain)]}")
        return marks[: setup.marks_left] if setup.phase.is_review else []

    def is_mark(self, move: str) -> bool:
        return move.lstrip().lower().startswith(MARKS)

    def awaits_proposal(self, state: bytes) -> bool:
        position = self.position(state)
        if not position.phase().is_review:
            return False
        setup = position.setup()
        return setup.dead is None and setup.may_mark

    def end_reason(self, state: bytes) -> str:
        phase = self.position(state).phase()
        if phase == Phase.NO_RESULT:
            return "no result (repetition)"
        method = "territory" if self.is_japanese else "area"
        return f"{'move limit' if phase == Phase.LIMIT else method} ({self.score(state).result})"

    def parse_move(self, state: bytes, text: str) -> str:
        """Also takes a mark that changes nothing, since a proposal may have made it already."""
        move, position = notation.spelt(text), self.position(state)
        if position.allows(move):
            return move
        point = move.partition(" ")[2] if self.is_mark(move) else move
        if move not in WORDS and notation.coordinates(point, self.size) is None:
            corner = notation.point_name(self.size - 1, self.size - 1)
            forms = "dead or alive with" if self.is_mark(text) else "pass or"
            raise MalformedMove(
                f"{quoted(text.strip())} is not {forms} a point from A1 to {corner} (no I)"
            )
        raise IllegalMove(_why_illegal(position.setup(), move))

    def split_moves(self, text: str) -> list[str]:
        moves: list[str] = []
        for word in text.split():
            if moves and moves[-1].lower() in MARKS:
                moves[-1] += f" {word}"
            else:
                moves.append(word)
        return moves

    def move_view(self, state: bytes, action: str) -> MoveView:
        return view.move_view(action)

    def position_text(self, state: bytes) -> str:
        setup = self.position(state).setup()
        return notation.format_position(setup, with_prisoners=self.is_japanese)

    def parse_position(self, text: str) -> bytes:
        return self.state_from(notation.parse_position(text, self.size))

    def view(self, observation: Hashable) -> View:
        assert isinstance(observation, bytes)
        setup, is_japanese = self.position(observation).setup(), self.is_japanese
        if not setup.phase.is_counted:
            notes = view.notes_in_play(setup, self.komi, is_japanese=is_japanese)
            if self.handicap and self.komi == DEFAULT_KOMI and observation == self._initial_state:
                notes.append("A handicap usually goes with komi=0.5.")
            return view.board_view(setup, None, notes)
        counted = self.score(observation)
        notes = view.notes_on_count(setup, counted, is_japanese=is_japanese)
        return view.board_view(setup, counted, notes)


def load_go(
    size: int, komi: float, handicap: int = 0, rules: str = "chinese", placement: str = "fixed"
) -> Go:
    """The shared instance of Go with these options. Raises `UnknownGame`."""
    options = f"size={size},komi={komi},handicap={handicap},rules={rules},placement={placement}"
    game = load_registered(f"go:{options}")
    assert isinstance(game, Go)
    return game


def _check_options(size: int, komi: float, handicap: int, rules: str, placement: str) -> None:
    if size not in SIZES:
        raise ValueError(f"size must be from {SIZES[0]} to {SIZES[-1]}")
    if abs(komi) > size * size or komi * 2 % 1:
        raise ValueError(f"komi must be whole or half points, {size * size} at most")
    if handicap != 0 and not 2 <= handicap <= MAX_HANDICAP:
        raise ValueError(f"handicap must be 0, or from 2 to {MAX_HANDICAP} stones")
    if rules not in RULES:
        raise ValueError(f"rules must be {' or '.join(RULES)}")
    if placement not in ("fixed", "free"):
        raise ValueError("placement must be fixed or free")
    if placement == "fixed" and handicap > (most := notation.max_fixed_handicap(size)):
        limit = f"{most} fixed handicap stones at most" if most else "no fixed handicap"
        raise ValueError(f"a {size}x{size} board takes {limit}; use placement=free")


def _why_illegal(setup: Setup, move: str) -> str:
    word, _, point = move.rpartition(" ")
    if setup.phase.is_over:
        return "the game is over"
    if setup.phase.is_review and word:
        if not setup.may_mark:
            return "you have used all your marks: accept the count, or resume play"
        return f"there is no stone on {point}"
    if setup.phase.is_review:
        return "both have passed: accept the count, resume play, or mark a stone, as in dead D4"
    if word:
        return "stones are marked only after both have passed"
    if move == "pass":
        return f"place your handicap stones first ({setup.to_place} to go)"
    if move in WORDS:
        return f"there is no count to {move}{' from' * (move == 'resume')} until both have passed"
    if move in setup.forbidden:
        return f"{move} would repeat an earlier board (ko); play elsewhere first"
    if move in setup.points_of("."):
        return f"a stone on {move} would have no liberties (suicide)"
    return f"there is a stone on {move} already"
