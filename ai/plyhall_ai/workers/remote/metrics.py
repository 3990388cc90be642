"""Prometheus metrics for the remote workers and the broker."""

from collections import Counter
from collections.abc import Iterator

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from plyhall_ai.workers.remote.registry import WorkerRegistry
from plyhall_protocol.mqtt.client import MqttClient

_Family = GaugeMetricFamily | CounterMetricFamily

_STATES = ("ready", "finishing", "benched", "incompatible")
_OUTCOMES = ("answered", "cancelled", "lost", "overdue", "failed", "wrong")
_DISCARD_CAUSES = ("late", "garbled")


class RemoteWorkerMetrics(Collector):
    """Reads its figures from the registry and the feed's connection at each scrape."""

    def __init__(self, registry: WorkerRegistry, feed_mqtt: MqttClient) -> None:
        self._registry = registry
        self._feed_mqtt = feed_mqtt

    def collect(self) -> Iterator[Metric]:
        registry, gauge, counter = self._registry, GaugeMetricFamily, CounterMetricFamily
        workers = registry.workers.values()
        family: _Family = gauge("plyhall_fleet_workers", "Remote workers", labels=["state"])
        yield _fill(family, _STATES, Counter(worker.state for worker in workers))
        family = counter("plyhall_fleet_jobs", "Attempts at jobs, by outcome", labels=["outcome"])
        yield _fill(family, _OUTCOMES, registry.scheduler.outcomes)
        family = counter("plyhall_fleet_discarded_reports", "Dropped reports", labels=["cause"])
        yield _fill(family, _DISCARD_CAUSES, registry.discarded_reports)
        yield gauge("plyhall_fleet_slots", "Slots on remote workers", sum(w.slots for w in workers))
        busy = sum(len(worker.attempts) for worker in workers)
        yield gauge("plyhall_fleet_busy_slots", "Remote slots that have a job", busy)
        yield gauge("plyhall_broker_up", "1 while connected", registry.mqtt.is_connected)
        yield counter("plyhall_feed_dropped", "Feed messages never sent", self._feed_mqtt.dropped)


def _fill(family: _Family, labels: tuple[str, ...], counts: Counter[str]) -> Metric:
    for label in labels:
        family.add_metric([label], counts[label])
    return family
