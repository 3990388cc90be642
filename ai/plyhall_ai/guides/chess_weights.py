"""What each feature of a chess position is worth, in hundredths of a pawn.

Each weight is a pair, for the middlegame and the endgame. They are estimates from chess
principles; none has been tuned. Lists by kind run: none, pawn, knight, bishop, rook, queen, king.
"""

Weight = tuple[int, int]

MATERIAL = [(0, 0), (85, 110), (330, 320), (345, 340), (470, 560), (1000, 1040), (0, 0)]
MOBILITY = [(0, 0), (0, 0), (5, 4), (5, 4), (3, 4), (1, 3), (0, 0)]
"""For each square that a piece reaches, beyond or short of its usual number."""
USUAL_MOBILITY = [0, 0, 4, 6, 6, 12, 0]
KING_PRESSURE = [0, 0, 3, 2, 3, 4, 0]
"""For each square beside the enemy king that a piece attacks; the total is squared."""
SAFE_CHECK_PRESSURE = [0, 0, 5, 3, 5, 4, 0]
PASSED_PAWN = [(0, 0), (0, 8), (2, 14), (10, 28), (26, 54), (56, 104), (100, 170), (0, 0)]
"""By rank. It is halved while the pawn is blocked."""

BISHOP_PAIR = (28, 50)
ROOK_ON_OPEN_FILE = (28, 8)
ROOK_ON_HALF_OPEN_FILE = (12, 8)
DOUBLED_PAWN = (-10, -20)
ISOLATED_PAWN = (-10, -12)
CONNECTED_PAWN = (7, 6)
SHIELDING_PAWN = (13, 0)
KING_ON_PAWNLESS_FILE = (-22, 0)
ATTACKED_BY_LESSER_PIECE = (-38, -28)
TEMPO = 12


def placement(kind: int, file: int, rank: int) -> Weight:
    """A piece's material and its square together. `rank` counts from 0 at its own edge."""
    across, along = min(file, 7 - file), min(rank, 7 - rank)
    central = across + along
    on_rim = across == 0 or along == 0
    by_kind = [
        (0, 0),
        ((-4, -2, 3, 7)[across] * min(rank - 1, 3) + 2 * rank, 3 * rank - 2 * across),
        (7 * central + 4 * min(rank, 5) - 36 - 8 * on_rim, 7 * central - 24),
        (3 * central - 6 - 12 * (rank == 0), 4 * central - 12),
        (4 * across - 6 + 20 * (rank == 6), 12 * (rank == 6)),
        (central - 3 - 4 * (across == 0), 6 * central - 18),
        ((24, 34, 6, -12)[across] - 22 * min(rank, 4), 12 * central - 40),
    ]
    return MATERIAL[kind][0] + by_kind[kind][0], MATERIAL[kind][1] + by_kind[kind][1]
