"""Hold'em tables on a real server, with a stacked deck and opponents who do as they are told."""

from plyhall_games.builtin.holdem.cards import parse_cards
from plyhall_server.table import chance
from tests.support.servers import ME, user

NAMES = ("alice", "bob", "carol", "dave", "erin", "frank")
_deal = chance.deal


class _StackedDeck:
    def __init__(self, text):
        self._cards = [parse_cards(card) for card in text.split()]

    def choice(self, moves):
        if len(moves) == 1 or not self._cards:
            return moves[0]
        cards = self._cards.pop(0)
        return next(move for move in moves if move.cards == cards)


def stack_deck(monkeypatch, cards):
    """Deals these cards, one at a time from the button's left, and after them the lowest."""
    deck = _StackedDeck(cards)
    monkeypatch.setattr(chance, "deal", lambda table, game, _: _deal(table, game, deck))


class ScriptedTable:
    """Alice has the first seat and the first button. A test's own client takes any seat over."""

    def __init__(self, table, clients):
        self.id, self._clients = table, clients

    @classmethod
    async def open(cls, server, options, players=2, **settings):
        clients = {name: await server.client(name) for name in NAMES[:players]}
        seats, game = [ME, *map(user, NAMES[1:players])], f"holdem:players={players},{options}"
        table = (await clients["alice"].do("create", game=game, seats=seats, **settings))["table"]
        for name in NAMES[1:players]:
            await clients[name].do("join", table=table)
        return cls(table, clients)

    async def plays(self, script):
        """Makes moves such as `bob raise 300, carol fold`, each once its turn has come."""
        for name, move in (step.strip().split(" ", 1) for step in script.split(",")):
            client = self._clients[name]
            turn = await client.until("update", lambda update: update.get("legal"), table=self.id)
            await client.send("move", table=self.id, turn=turn["turn"], move=move)


async def game_to_review(server, monkeypatch):
    """Alice folds aces, and then shows down against bob. The server must have a worker."""
    stack_deck(monkeypatch, "7c As 2d Ah Qs Ks Qh Kh 2c 7d 9c Td 3h")
    table = await ScriptedTable.open(server, "hands=2")
    await table.plays("alice raise 300, bob raise 900, alice fold, bob raise 250, alice call")
    await table.plays(", ".join(["alice check, bob check"] * 3))
    return table
