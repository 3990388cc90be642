"""The metrics of all the processes that share a port, since a scrape may reach any one of them."""

from collections.abc import Iterable
from typing import TypeAlias

from prometheus_client import generate_latest
from prometheus_client.metrics_core import Metric
from prometheus_client.registry import Collector

from plyhall_server.common.ids import derive_id
from plyhall_server.common.metrics import Metrics
from plyhall_server.common.peers import Peers

_Sample: TypeAlias = tuple[str, dict[str, str], float]
_Family: TypeAlias = tuple[str, str, str, list[_Sample]]
"""A metric's name, help and type, and its samples."""


class ProcessMetrics:
    """Labels each sample with the number of its process."""

    def __init__(self, metrics: Metrics, peers: Peers, process: int, operator_key: str) -> None:
        self._metrics = metrics
        self._label = {"process": str(process)}
        self._parent = derive_id(operator_key)  # Only processes with one parent share that key.
        self._collect = peers.procedure("metrics", self._collect_here)

    async def render(self) -> str:
        merged: dict[str, Metric] = {}
        for families in await self._collect.everywhere(self._parent):
            for name, meaning, kind, samples in families:
                metric = merged.setdefault(name, Metric(name, meaning, kind))
                for sample in samples:
                    metric.add_sample(*sample)
        return generate_latest(_Collected(merged.values())).decode()

    async def _collect_here(self, parent: str) -> list[_Family]:
        if parent != self._parent:
            return []
        return [
            (
                metric.name,
                metric.documentation,
                metric.type,
                [(one.name, one.labels | self._label, float(one.value)) for one in metric.samples],
            )
            for metric in self._metrics.collect()
        ]


class _Collected(Collector):
    def __init__(self, metrics: Iterable[Metric]) -> None:
        self._metrics = metrics

    def collect(self) -> Iterable[Metric]:
        return self._metrics
