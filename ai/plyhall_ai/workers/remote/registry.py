"""Who is in the fleet now, and which of them should get a job."""

import logging
import time
from collections.abc import Iterator

from plyhall_ai.workers.remote.worker_state import Errand, Member
from plyhall_protocol.jobs import remote
from plyhall_protocol.text import printable
from plyhall_protocol.version import VERSION

logger = logging.getLogger(__name__)

# The rest of a worker's id stays out of the log, since whoever knew it could take its place.
_LETTERS_OF_AN_ID_SHOWN = 6


class Roster:
    def __init__(self, local: Member) -> None:
        self.local = local
        self.remote: dict[str, Member] = {}
        """By the topic on which each reports."""

    def __iter__(self) -> Iterator[Member]:
        yield from self.remote.values()
        yield self.local

    def note_presence(self, topic: str, presence: remote.Heartbeat, own_id: str) -> None:
        member = self.remote.get(topic) or self._enrol(topic, presence)
        member.slots, member.games = presence.slots, presence.games
        member.busy_for_others = sum(server != own_id for server, _ in presence.running)
        for job_id in presence.running:
            if attempt := member.attempts.get(job_id):
                attempt.silence = 0

    def available(self) -> list[Member]:
        now = time.monotonic()
        return [each for each in self if each.has_free_slot and now >= each.benched_until]

    def untried(self, errand: Errand) -> list[Member]:
        """Those that could do it, at once or later, and have not failed it."""
        return [each for each in self if each.knows(errand.rules) and each not in errand.failed_by]

    def choose(self, errand: Errand, available: list[Member]) -> Member | None:
        able = [each for each in available if each.knows(errand.rules)]
        if errand.failed_by and (self.untried(errand) or time.monotonic() < errand.not_before):
            able = [each for each in able if each not in errand.failed_by]
        return min(able, key=lambda each: each.unfitness(errand.job.thinker), default=None)

    def _enrol(self, topic: str, presence: remote.Heartbeat) -> Member:
        _, account, worker, _ = topic.split("/")
        member = self.remote[topic] = Member(
            printable(f"{account[:64]}/{worker[:_LETTERS_OF_AN_ID_SHOWN]}"),
            account,
            remote.worker_topic(account, worker, "orders"),
            is_compatible=presence.version == VERSION,
        )
        if not member.is_compatible:
            news = "worker %s gets no jobs: its version is %s, and this server's is %s"
            logger.warning(news, member.name, presence.version, VERSION)
            return member
        logger.info("worker %s has joined; slots: %d", member.name, presence.slots)
        own = self.local.games
        if lacking := [name for name in own if presence.games.get(name) != own[name]]:
            news = "worker %s gets no jobs of %s: it lacks the game, or has another file"
            logger.warning(news, member.name, ", ".join(lacking))
        return member
