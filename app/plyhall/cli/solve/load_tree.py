"""Turns the GAME of a command line into the tree to be solved."""

import os
from pathlib import Path

from plyhall.runtime import user_games
from plyhall_ai.solving.errors import TooLarge, Unsolvable
from plyhall_ai.solving.game_tree.expansion import expand
from plyhall_ai.solving.game_tree.subgames import node_after, subgame
from plyhall_clients.errors import UserError
from plyhall_games.catalog import load_game
from plyhall_games.core.game import AnyGame, state_after
from plyhall_games.core.repeated_game import RepeatedGame
from plyhall_games.trees.loading import TREE_SUFFIXES, read_tree
from plyhall_games.trees.tree import Tree
from plyhall_games.trees.tree_game import TreeGame
from plyhall_games.trees.yaml_tree import parse_yaml_tree

_INLINE = Path("the tree")


def tree_to_solve(source: str, position: str | None, moves: str, first_mover: int) -> Tree:
    """Loads or expands the tree. `first_mover` starts one that does not name its movers."""
    tree = _written_tree(source, first_mover)
    if tree is None:
        game = load_game(user_games.game_spec(source))
        if first_mover:
            raise UserError("--root min is for a typed tree; a game's rules say who starts")
        game = game.single if isinstance(game, RepeatedGame) else game
        if isinstance(game, TreeGame) and position is None:
            tree = game.tree
        elif not game.facts.hidden_information:
            return _expand_after(game, position, moves)
        elif position is None:
            tree = expand(game)
        else:
            raise UserError("a position would give away what is hidden; solve the whole game")
    elif position is not None:
        raise UserError("a tree has no notation for positions; give --moves")
    elif first_mover and not (tree.sets and tree.sets[0].seat == first_mover):
        raise UserError("--root min cannot apply, because this tree names its first player")
    return subgame(tree, node_after(tree, moves.split()))


def is_typed(source: str) -> bool:
    """Whether the argument is itself the game, and not a name or a file."""
    is_file = os.path.exists(source)  # noqa: PTH110  (pathlib raises on a long inline tree.)
    return source.lstrip().startswith(("[", "{", "(")) and not is_file


def _written_tree(source: str, first_mover: int) -> Tree | None:
    if is_typed(source):
        if source.lstrip().startswith("("):
            raise UserError("write a tree in square brackets, as in '[[3,12,8],[2,4,6]]'")
        return parse_yaml_tree(source, _INLINE, first_mover)
    is_file = os.path.exists(source)  # noqa: PTH110
    suffix = Path(source).suffix.lower()
    is_other_file = is_file and suffix != ".py" and (suffix or os.sep in source)
    if suffix in (*TREE_SUFFIXES, ".txt") or is_other_file:
        return read_tree(Path(source), first_mover)
    return None


def _expand_after(game: AnyGame, position: str | None, moves: str) -> Tree:
    state, opening = state_after(game, position), []
    state_after(game, position, game.split_moves(moves))  # Says which move is wrong, if one is.
    for text in game.split_moves(moves):
        action = game.parse_move(state, text)
        opening.append(game.move_text(state, action))
        state = game.successor(state, action)
    try:
        tree = expand(game, state)
    except TooLarge as error:
        raise Unsolvable(f"{error}; start nearer the end with --moves, or use analyse") from None
    tree.opening = tuple(opening)
    return tree
