from plyhall_games.builtin.backgammon.board cimport Board

# One side's inputs, by where each group begins.
cdef enum:
    COUNTS = 0  # For each place: one checker, two, three, or four and more.
    SPARES = 104  # For each place: how many above four.
    REARMOST = 130  # For each place: whether the last checker is there.
    BORNE_OFF = 156  # For each number of checkers off.
    PIPS = 172
    SHOTS = 173
    PIPS_AT_RISK = 174
    ESCAPES = 175
    ENTRIES = 176
    PRIME = 177
    CONTACT = 178
    SIDE_INPUTS = 179
    LEAD = 358
    BIAS = 359
    INPUTS = 360
    MAX_ACTIVE = 128

# Only the inputs that are not zero.
cdef struct Features:
    int count
    int rows[MAX_ACTIVE]
    float values[MAX_ACTIVE]

# One side's checkers. The first three fields are bit sets of points.
cdef struct SideSummary:
    int occupied
    int blots  # These two are in the other side's numbers, since it is the one to meet them.
    int blocks
    int rearmost
    int pips


cdef bint encode(Board* board, Features* features) noexcept nogil
cdef void add_input(Features* features, int row, float value) noexcept nogil
cdef void _add_checkers(Features* features, int first, unsigned char* side, SideSummary* summary) noexcept nogil
cdef void _add_contact_features(Features* features, int first, unsigned char* side, SideSummary* summary, SideSummary* enemy) noexcept nogil
cdef void _add_shots(Features* features, int first, int on_bar, int occupied, SideSummary* enemy) noexcept nogil
cdef int _reach(int occupied, int on_bar, int open_points, int first, int second) noexcept nogil
cdef int escapes(int blocks, int point) noexcept nogil
