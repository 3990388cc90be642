from plyhall_games.builtin.backgammon.board cimport Board, Play

cdef struct PlaySearch:
    Play* plays
    int count
    int dice[4]
    int dice_count
    int max_pips  # The greatest sum of dice that any play so far has used.
    int blocked
    bint keeps_repeats


cdef int generate(Board* board, int high, int low, Play* plays, bint keeps_repeats) noexcept nogil
cdef int read_board(bytes own, bytes other, Board* board) except -1
cdef void _extend(PlaySearch* search, Play* play, int occupied, int pips) noexcept nogil
cdef int _origins(int occupied, int blocked, int die) noexcept nogil
cdef void _hop(Play* play, int origin, int die) noexcept nogil
cdef void _record(PlaySearch* search, Play* play, int pips) noexcept nogil
