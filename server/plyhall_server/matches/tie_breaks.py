"""Ranks a match's entrants: by points, head-to-head, Sonneborn-Berger and wins, in that order."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from plyhall_protocol.client.matches import Standing
from plyhall_server.common.cpu_quota import Steps


def rank(players: list[Standing], broken: Collection[int]) -> Steps:
    """Steps that fill in each tie-break and rank. Entrants that could not be run come last."""
    level = defaultdict(list)
    for index, player in enumerate(players):
        level[player.points].append(index)
    for tied in level.values():
        have_met = len(tied) > 1
        for one in tied:
            against = players[one].against
            have_met &= all(against[other] is not None for other in tied if other != one)
            yield
        for index in tied:
            player = players[index]
            direct = round(sum(player.against[other] or 0 for other in tied), 6)
            players[index] = replace(
                player,
                head_to_head=direct if have_met else None,
                sonneborn_berger=_sonneborn_berger(player, players),
            )
            yield
    keys = [
        (index not in broken, each.points, each.head_to_head or 0, each.sonneborn_berger, each.wins)
        for index, each in enumerate(players)
    ]
    order = sorted(keys, reverse=True)
    for index, key in enumerate(keys):
        players[index] = replace(players[index], rank=order.index(key) + 1)
        yield


def _sonneborn_berger(player: Standing, everyone: Sequence[Standing]) -> float:
    pairs = zip(player.against, everyone, strict=True)
    return round(sum((points or 0) * opponent.points for points, opponent in pairs), 6)
