"""The fleet, as /metrics shows it."""

import time
from collections import Counter
from collections.abc import Iterator

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from plyhall_ai.workers.scheduler import Dispatcher
from plyhall_protocol.mqtt.client import MqttClient

_STATES = ("ready", "finishing", "benched", "incompatible")
_OUTCOMES = ("answered", "cancelled", "lost", "overdue", "failed", "wrong")
_DISCARDS = ("late", "garbled")


class FleetMetrics(Collector):
    def __init__(self, dispatcher: Dispatcher, feed_link: MqttClient) -> None:
        self._dispatcher = dispatcher
        self._feed_link = feed_link

    def collect(self) -> Iterator[Metric]:
        dispatcher, now = self._dispatcher, time.monotonic()
        members = dispatcher.roster.remote.values()
        states = Counter(member.state(now) for member in members)
        workers = GaugeMetricFamily("plyhall_fleet_workers", "Remote workers", labels=["state"])
        for state in _STATES:
            workers.add_metric([state], states[state])
        yield workers
        slots = sum(member.slots for member in members if member.is_compatible)
        yield GaugeMetricFamily("plyhall_fleet_slots", "Slots on remote workers", slots)
        busy = sum(len(member.attempts) for member in members)
        yield GaugeMetricFamily("plyhall_fleet_busy_slots", "Those that have a job", busy)
        yield self._counts("jobs", "Attempts at jobs, by how they ended", "outcome", _OUTCOMES)
        yield self._counts("discarded_reports", "Reports that were dropped", "cause", _DISCARDS)
        yield GaugeMetricFamily("plyhall_broker_up", "1 while connected", dispatcher.link.is_up)
        dropped = self._feed_link.dropped
        yield CounterMetricFamily("plyhall_feed_dropped", "Feed messages never sent", dropped)

    def _counts(self, name: str, meaning: str, label: str, keys: tuple[str, ...]) -> Metric:
        family = CounterMetricFamily(f"plyhall_fleet_{name}", meaning, labels=[label])
        for key in keys:
            family.add_metric([key], self._dispatcher.outcomes[key])
        return family
