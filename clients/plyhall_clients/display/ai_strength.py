"""The AI's strength: what a person plays against until they choose, and how it is worded."""

from plyhall_protocol.types import FULL_STRENGTH, GameInfo, PlayerRequest

DEFAULT_LEVEL = 4
EVEN_GAME = PlayerRequest("ai", even=True)


def default_opponent(game: GameInfo) -> PlayerRequest:
    """An even game, if the AI has ratings. At cards, luck lets a beginner beat full strength."""
    if game.hidden_information:
        return PlayerRequest("ai")
    return EVEN_GAME if game.level_ratings else PlayerRequest("ai", level=DEFAULT_LEVEL)


def strength_text(game: GameInfo, opponent: PlayerRequest) -> str:
    """`An even game`, `AI rated 1300` or `AI level 3 (about 1400)`."""
    if opponent.even:
        return "An even game"
    if opponent.elo:
        return f"AI rated {opponent.elo}"
    if not game.level_ratings:
        return f"AI level {opponent.level}"
    rating = game.level_ratings[opponent.level - 1]
    estimate = f"{rating} or more" if opponent.level == FULL_STRENGTH else f"about {rating}"
    return f"AI level {opponent.level} ({estimate})"
