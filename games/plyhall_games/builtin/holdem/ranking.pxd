# The rank of a poker hand, by bit operations alone: there is no table to build or to keep in cache.
#
# A set of cards is four 16-bit lanes, one for each suit, with a bit for each rank. A hand's rank
# is its category, then the ranks that make the category, then the kickers. The last two are sets
# of 13 bits, which compare as numbers just as poker compares them.

from plyhall_games.core.intrinsics cimport Bits, bit, count_bits

cdef enum:
    DECK_SIZE = 52
    BOARD_SIZE = 5
    RANK_COUNT = 13
    ALL_RANKS = 0x1FFF
    CATEGORY_SHIFT = 26

cdef enum:
    HIGH_CARD
    ONE_PAIR
    TWO_PAIR
    THREE_OF_A_KIND
    STRAIGHT
    FLUSH
    FULL_HOUSE
    FOUR_OF_A_KIND
    STRAIGHT_FLUSH
    CATEGORY_COUNT


cdef inline Bits card_bit(int card) noexcept nogil:
    return bit((card & 3) * 16 + (card >> 2))


cdef inline int suit_ranks(Bits cards, int suit) noexcept nogil:
    return (cards >> (16 * suit)) & ALL_RANKS


cdef inline int highest(int ranks, int count) noexcept nogil:
    while count_bits(ranks) > count:
        ranks &= ranks - 1
    return ranks


cdef inline int straights(int ranks) noexcept nogil:
    # A bit for each run of five, from the wheel up. The ace is copied below the deuce.
    cdef int runs = ranks << 1 | ranks >> (RANK_COUNT - 1)
    runs &= runs >> 1
    runs &= runs >> 2
    return runs & runs >> 1


cdef inline int pack_rank(int category, int made, int kickers) noexcept nogil:
    return category << CATEGORY_SHIFT | made << RANK_COUNT | kickers


cdef inline int flush_rank(int ranks) noexcept nogil:
    if straights(ranks):
        return pack_rank(STRAIGHT_FLUSH, highest(straights(ranks), 1), 0)
    return pack_rank(FLUSH, highest(ranks, 5), 0)


cdef inline int rank_of(Bits cards) noexcept nogil:
    # For five to seven cards. So few cannot hold both a straight or flush and a full house or quads.
    cdef int clubs = suit_ranks(cards, 0), diamonds = suit_ranks(cards, 1)
    cdef int hearts = suit_ranks(cards, 2), spades = suit_ranks(cards, 3)
    cdef int suit, made
    for suit in range(4):
        if count_bits(suit_ranks(cards, suit)) >= 5:
            return flush_rank(suit_ranks(cards, suit))

    cdef int ranks = clubs | diamonds | hearts | spades
    if straights(ranks):
        return pack_rank(STRAIGHT, highest(straights(ranks), 1), 0)

    cdef int both_minors = clubs & diamonds, both_majors = hearts & spades
    cdef int pairs = both_minors | both_majors | (clubs | diamonds) & (hearts | spades)
    cdef int trips = both_minors & (hearts | spades) | both_majors & (clubs | diamonds)
    if not pairs:
        return pack_rank(HIGH_CARD, 0, highest(ranks, 5))
    if not trips:
        if count_bits(pairs) == 1:
            return pack_rank(ONE_PAIR, pairs, highest(ranks ^ pairs, 3))
        made = highest(pairs, 2)
        return pack_rank(TWO_PAIR, made, highest(ranks ^ made, 1))

    made = both_minors & both_majors
    if made:
        return pack_rank(FOUR_OF_A_KIND, made, highest(ranks ^ made, 1))
    made = highest(trips, 1)
    if pairs != made:
        return pack_rank(FULL_HOUSE, made, highest(pairs ^ made, 1))
    return pack_rank(THREE_OF_A_KIND, made, highest(ranks ^ made, 2))
