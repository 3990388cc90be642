from plyhall_games.builtin.go.board cimport Board
from plyhall_games.builtin.go.position cimport GoPosition

# The network's inputs for a point, as the bits of one word. "Own" is the side to move.
cpdef enum Plane:
    ON_BOARD = 0
    OWN_STONE = 1
    ENEMY_STONE = 2
    OWN_LIBERTIES = 3  # Three planes, for a chain with one, two or three.
    ENEMY_LIBERTIES = 6
    FOUR_LIBERTIES = 9
    FIVE_OR_SIX_LIBERTIES = 10
    KO = 11
    LAST_MOVE = 12
    MOVE_BEFORE = 13
    IN_LADDER = 14
    STARTS_LADDER = 15
    OWN_TERRITORY = 16  # An empty point that reaches only one colour.
    ENEMY_TERRITORY = 17
    OWN_LIBERTIES_AFTER = 18  # Three planes, for a stone here that would have one, two or three.
    ENEMY_LIBERTIES_AFTER = 21
    SUICIDE = 24
    OWN_CAPTURE = 25
    ENEMY_CAPTURE = 26
    LARGE_CHAIN = 27
    ONE_EYE_SPACE = 28
    TWO_EYE_SPACES = 29
    EYE = 30
    TERRITORY_SCORING = 31

cdef enum:
    PLANES = 32

cdef void write_features(Board* board, bint scores_territory, unsigned int* features) noexcept nogil
cdef void board_of(GoPosition position, int move_before, Board* board) noexcept nogil
