"""The Prometheus metrics that /metrics serves."""

from collections.abc import Iterable

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.metrics_core import Metric
from prometheus_client.registry import Collector

_LATENCY_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 5)


class Metrics:
    """One server's metrics, in a registry of its own."""

    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        self.tables = self.gauge("tables", "Unfinished tables")
        self.connections = self.gauge("connections", "Open websocket connections")
        self.ai_workers = self.gauge("ai_workers", "AI jobs that can run at once")
        self.ai_queue = self.gauge("ai_queue", "AI jobs waiting for a worker")
        self.database_up = self.gauge("database_up", "1 while the database accepts writes")
        self.longest_commit = self.gauge("longest_commit_seconds", "The slowest commit so far")
        self.move_latency = self._histogram("move_seconds", "From a move's arrival to its telling")
        self.commit_time = self._histogram("commit_seconds", "One batch's transaction")
        self.games_ended = self.counter("games_ended", "Games that have ended")
        self.stalled = self.counter("stalled_seconds", "Time in which the server could not read")
        self.slow_dropped = self.counter("slow_connections_dropped", "Backlogs that overflowed")

    def add(self, collector: Collector) -> None:
        """Adds the metrics of a part outside the server, such as the remote workers."""
        self._registry.register(collector)

    def collect(self) -> Iterable[Metric]:
        return self._registry.collect()

    def render(self) -> str:
        return generate_latest(self._registry).decode()

    def gauge(self, name: str, meaning: str) -> Gauge:
        return Gauge(f"plyhall_{name}", meaning, registry=self._registry)

    def counter(self, name: str, meaning: str) -> Counter:
        return Counter(f"plyhall_{name}", meaning, registry=self._registry)

    def _histogram(self, name: str, meaning: str) -> Histogram:
        return Histogram(
            f"plyhall_{name}", meaning, registry=self._registry, buckets=_LATENCY_BUCKETS
        )
