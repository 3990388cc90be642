from plyhall_ai.games.backgammon.features cimport INPUTS, Features
from plyhall_games.builtin.backgammon.board cimport Board

# One side's inputs. They follow those of features.pxd.
cdef enum:
    CHECKERS_OFF = 0
    LAST_CHECKER = 1
    CROSSOVERS = 2
    PIPS_TO_HOME = 3
    PIPS_TO_BREAK_CONTACT = 4
    FREE_PIPS = 5
    TIMING = 6
    MOBILITY = 7
    STRAGGLING = 8
    REAR_POINT = 9
    FRONT_ANCHOR = 10
    HOLDING_GAME = 11
    BACK_GAME = 12
    CONNECTIVITY = 13
    CONTAINMENT = 14  # These two take two inputs each: the value and its square.
    CONTAINMENT_AFTER_HIT = 16
    HOME_BOARD = 18
    PIPS_LOST_ON_BAR = 19
    DIRECT_TARGETS = 20
    TARGETS = 21
    POSITIONAL_INPUTS = 22
    ALL_INPUTS = 404

# One side's checkers, as sets of points in its own numbers.
cdef struct Side:
    unsigned char* checkers
    int occupied
    int points  # Those that it has made.
    int rearmost
    int blocked  # Those that the other side has made.
    int targets  # The other side's blots.
    int first_input


cdef bint encode_all(Board* board, Features* features) noexcept nogil
cdef void _read_side(Side* side, unsigned char* checkers, unsigned char* enemy, int first_input) noexcept nogil
cdef void _add_race(Features* features, Side* side) noexcept nogil
cdef void _add_timing(Features* features, Side* side, Side* enemy) noexcept nogil
cdef void _add_mobility(Features* features, Side* side) noexcept nogil
cdef void _add_anchors(Features* features, Side* side) noexcept nogil
cdef void _add_containment(Features* features, Side* side) noexcept nogil
cdef void _add_entering(Features* features, Side* side) noexcept nogil
cdef void _add_targets(Features* features, Side* side) noexcept nogil
cdef int _escaping_rolls(Side* side, int point) noexcept nogil
