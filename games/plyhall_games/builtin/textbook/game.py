"""Five games from the textbooks, each written as a user would write a tree."""

from functools import cached_property
from pathlib import Path
from typing import ClassVar

from plyhall_games.core.game import Facts
from plyhall_games.core.registry import register
from plyhall_games.trees.tree import Tree
from plyhall_games.trees.tree_game import MOVE_HELP, TreeGame


class _TextbookGame(TreeGame):
    """A game given as a YAML outline. Its facts are declared, so listing it parses no tree."""

    outline: ClassVar[str]

    def __init__(self) -> None:
        """Leaves the tree until it is needed, since a server makes every game as it starts."""

    @cached_property
    def tree(self) -> Tree:  # type: ignore[override]
        from plyhall_games.trees.yaml_tree import parse_yaml_tree

        facts = self.facts
        heading = f"title: {facts.title}\nplayers: [{', '.join(facts.seats)}]\ntree:"
        return parse_yaml_tree(heading + self.outline, Path(facts.name))


@register
class SumToTwo(_TextbookGame):
    facts = Facts(
        name="sum-to-2",
        title="Sum to 2",
        rules="First, then Second, then First again each say 0 or 1. First wins if the total is 2.",
        move_help="Say 0 or 1.",
    )
    outline = """
        0:
          0: {0: -1, 1: -1}
          1: {0: -1, 1: 1}
        1:
          0: {0: -1, 1: 1}
          1: {0: 1, 1: -1}
    """


@register
class Buckets(_TextbookGame):
    facts = Facts(
        name="buckets",
        title="Buckets",
        max_utility=50,
        rules="First picks a bucket: A holds -50 and 50, B holds 1 and 3, C holds -10 and 20. "
        "Second picks one of its numbers, and pays that to First.",
        move_help="Name a bucket, or one of its numbers.",
    )
    outline = """
        A: {-50: -50, 50: 50}
        B: {1: 1, 3: 3}
        C: {-10: -10, 20: 20}
    """


@register
class Chocolates(_TextbookGame):
    facts = Facts(
        name="chocolates",
        title="Chocolates",
        seats=("Brother", "Sister"),
        zero_sum=False,
        max_utility=2,
        rules="Brother offers to keep 2, 1 or 0 of two chocolates. Sister accepts and has the "
        "rest, or rejects, and then neither has any.",
        move_help="Offer keep-2, keep-1 or keep-0; answer accept or reject.",
    )
    outline = """
        keep-2: {accept: (2, 0), reject: (0, 0)}
        keep-1: {accept: (1, 1), reject: (0, 0)}
        keep-0: {accept: (0, 2), reject: (0, 0)}
    """


@register
class Subgames(_TextbookGame):
    facts = Facts(
        name="subgames",
        title="Subgames",
        seats=("Max", "Min"),
        max_utility=8,
        rules="Max picks A or B. After A, Min picks C (3) or D (8). After B, Min picks E (5) or F, "
        "and after F, Max picks G (2) or H (1). Min pays the number to Max.",
        move_help=MOVE_HELP,
    )
    outline = """
        A: {C: 3, D: 8}
        B:
          E: 5
          F: {G: 2, H: 1}
    """


@register
class Checkpoints(_TextbookGame):
    facts = Facts(
        name="checkpoints",
        title="Checkpoints",
        seats=("Guard", "Intruder"),
        hidden_information=True,
        max_utility=3,
        rules="Guard covers one of two airport terminals: the first is worth 3 and the second 1. "
        "Intruder, not seeing which, picks one, and takes its worth if it is open.",
        move_help="Name a terminal: first or second.",
    )
    outline = """
        first: {set: outside, moves: {first: 0, second: -1}}
        second: {set: outside, moves: {first: -3, second: 0}}
    """
