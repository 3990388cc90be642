"""One hand of hearts for four, with no passing. Play it with: plyhall play hearts.py"""

from typing import NamedTuple

from plyhall import CHANCE, Facts, Game, View

SEATS = ("South", "West", "North", "East")
DECK = tuple(rank + suit for suit in "CDSH" for rank in "23456789TJQKA")
ORDER = {card: place for place, card in enumerate(DECK)}
POINTS = {card: 13 if card == "QS" else int(card[1] == "H") for card in DECK}
HAND, ALL_POINTS = 13, 26


class State(NamedTuple):
    hands: tuple[tuple[str, ...], ...] = ((), (), (), ())
    stock: tuple[str, ...] = DECK
    played: tuple[tuple[int, str], ...] = ()
    """Each card that has been played, after its seat."""
    mover: int = CHANCE
    points: tuple[int, ...] = (0, 0, 0, 0)


class Observation(NamedTuple):
    hand: tuple[str, ...]
    played: tuple[tuple[int, str], ...]
    points: tuple[int, ...]


def open_trick(played):
    return played[len(played) // 4 * 4 :]


def replaced(items, index, item):
    return (*items[:index], item, *items[index + 1 :])


def voids(played):
    """The pairs of a seat and a suit that it has shown itself to lack."""
    led = [played[index // 4 * 4][1][1] for index in range(len(played))]
    lacking = {
        (seat, suit) for (seat, card), suit in zip(played, led, strict=True) if card[1] != suit
    }
    first_heart = next((index for index, (_, card) in enumerate(played) if card[1] == "H"), None)
    if first_heart is not None and first_heart % 4 == 0:
        lacking |= {(played[first_heart][0], suit) for suit in "CDS"}
    return lacking


class Hearts(Game):
    facts = Facts(
        name="hearts",
        title="Hearts",
        seats=SEATS,
        chance=True,
        hidden_information=True,
        max_utility=19.5,
        rules="The two of clubs leads. Follow suit if you can; the highest card of the suit led "
        "takes the trick. Hearts may be led once one has been played, or if you hold nothing else. "
        "Each heart costs 1 point and the queen of spades 13, but if you take all 26, each of the "
        "others is charged 26 instead. The fewest points win.",
        move_help="A move is a card, such as QS or TH.",
    )

    def initial_state(self):
        return State()

    def player(self, state):
        return state.mover

    def actions(self, state):
        if state.stock:
            return state.stock
        hand = state.hands[state.mover]
        if not state.played:
            return ("2C",)
        if trick := open_trick(state.played):
            return [card for card in hand if card[1] == trick[0][1][1]] or hand
        if any(card[1] == "H" for _, card in state.played):
            return hand
        return [card for card in hand if card[1] != "H"] or hand

    def successor(self, state, card):
        if state.stock:
            return self._after_dealing(state, card)
        seat, points = state.mover, state.points
        hands = replaced(
            state.hands, seat, tuple(each for each in state.hands[seat] if each != card)
        )
        played, mover = (*state.played, (seat, card)), (seat + 1) % 4
        if len(played) % 4 == 0:
            trick = played[-4:]
            followers = [(ORDER[each], who) for who, each in trick if each[1] == trick[0][1][1]]
            mover = max(followers)[1]
            points = replaced(points, mover, points[mover] + sum(POINTS[each] for _, each in trick))
        return State(hands, (), played, mover, points)

    def _after_dealing(self, state, card):
        seat = -len(state.stock) % 4
        hand = tuple(sorted((*state.hands[seat], card), key=ORDER.get))
        hands = replaced(state.hands, seat, hand)
        if stock := tuple(each for each in state.stock if each != card):
            return State(hands, stock)
        return State(hands, (), mover=next(seat for seat in range(4) if "2C" in hands[seat]))

    def is_end(self, state):
        return len(state.played) == len(DECK)

    def utility(self, state):
        points = state.points
        if ALL_POINTS in points:
            points = [ALL_POINTS - each for each in points]
        return [sum(points) / 4 - each for each in points]

    def end_reason(self, state):
        return f"the last trick (points taken: {', '.join(map(str, state.points))})"

    def describe(self, state, card, seat):
        return "?" if state.stock and -len(state.stock) % 4 != seat else card

    def observation(self, state, seat):
        return Observation(() if seat is None else state.hands[seat], state.played, state.points)

    def sample_state(self, observation, seat, rng):
        """Deals the unseen cards one by one, and begins again if one has nowhere to go."""
        hand, played, points = observation
        known, lacking = {*hand, *(card for _, card in played)}, voids(played)
        holders = {
            card: [each for each in range(4) if each != seat and (each, card[1]) not in lacking]
            for card in DECK
            if card not in known
        }
        while True:
            room = [HAND - sum(who == each for who, _ in played) for each in range(4)]
            hands = [list(hand) if each == seat else [] for each in range(4)]
            for card in sorted(holders, key=lambda card: len(holders[card])):
                if not any(weights := [room[each] for each in holders[card]]):
                    break
                (holder,) = rng.choices(holders[card], weights)
                hands[holder].append(card)
                room[holder] -= 1
            else:
                hands = tuple(tuple(sorted(each, key=ORDER.get)) for each in hands)
                return State(hands, (), played, seat, points)

    def view(self, observation):
        hand, played, points = observation
        trick = open_trick(played) or played[-4:]
        cards = ", ".join(f"{SEATS[seat]} {card}" for seat, card in trick)
        lines = ["Points: " + ", ".join(map("{} {}".format, SEATS, points))]
        lines += [f"{'This' if open_trick(played) else 'Last'} trick: {cards}"] if trick else []
        lines += [f"Your hand: {' '.join(hand)}"] if hand else []
        return View(notes=tuple(lines))
