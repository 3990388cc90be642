"""Which games the AI can play. It loads no search, so a server may ask cheaply."""

from plyhall_games.game import Facts


def refusal(facts: Facts) -> str | None:
    """Why no algorithm here suits a game with these facts, if none does."""
    obstacles = {
        "chance": facts.chance,
        "hidden information": facts.hidden_information,
        f"{len(facts.seats)} seats": len(facts.seats) != 2,
        "utilities that do not sum to zero": not facts.zero_sum,
    }
    found = [obstacle for obstacle, present in obstacles.items() if present]
    return f"the AI cannot play {facts.name}, which has {' and '.join(found)}" if found else None
