"""Tries the AI at a game from a file, before a command gives it a seat."""

from plyhall_clients.errors import UserError
from plyhall_games.catalog import load_game


def refuse_unplayable(spec: str) -> None:
    """Raises `UserError` if the AI would make most of its moves at random."""
    facts = load_game(spec).facts
    if not facts.hidden_information:
        return
    from plyhall_ai.engine.hidden_play import is_unplayable
    from plyhall_ai.engine.select_algorithm import sampling_refusal

    if is_unplayable(spec):
        raise UserError(sampling_refusal(facts))
