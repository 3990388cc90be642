from plyhall_games.builtin.chess.board cimport Board

cdef void toggle_piece(Board* board, int side, int kind, int square) noexcept nogil
cdef void set_turn(Board* board, int side, int castling, int en_passant) noexcept nogil
cdef void apply_move(Board* board, int move) noexcept nogil
cdef void apply_null_move(Board* board) noexcept nogil
