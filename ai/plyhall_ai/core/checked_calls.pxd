cdef int mover_of(object game, object state, int seats) except -2
cdef list actions_of(object game, object state, int most)
cdef object action_among(list actions, int index)
cdef list odds_of(object game, object state, int outcomes)
cdef object utilities_of(object game, object state, int seats)
cdef object estimates_of(object game, object state, int seats)
