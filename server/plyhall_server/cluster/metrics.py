"""The metrics that a server has only in a cluster."""

from plyhall_server.common.metrics import Metrics


class ClusterMetrics:
    """Adds them to a server's own."""

    def __init__(self, metrics: Metrics) -> None:
        gauge, counter = metrics.gauge, metrics.counter
        self.servers = gauge("cluster_servers", "Servers with a lease, this one included")
        self.links_up = gauge("cluster_links_up", "Other servers that this one hears")
        self.broker_up = gauge("cluster_broker_up", "1 while this server hears the broker")
        self.lease_left = gauge("cluster_lease_seconds_left", "Time until this server's lease ends")
        self.tables_adopted = counter("cluster_tables_adopted", "Tables taken over")
        self.link_resets = counter("cluster_link_resets", "Links that were lost or had a gap")
        self.packets_sent = counter("cluster_packets_sent", "MQTT messages to other servers")
        self.bytes_sent = counter("cluster_bytes_sent", "The size of those messages")
        self.forwarded = counter(
            "cluster_requests_forwarded", "Moves and requests sent to an owner"
        )
