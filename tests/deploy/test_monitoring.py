"""The alert rules and the dashboard, through promtool and against a real server's metrics."""

import json
import re
import subprocess

from prometheus_client.parser import text_string_to_metric_families

from plyhall_protocol.mqtt.broker import Broker
from tests.server.cluster.conftest import database, postgresql, shared_broker
from tests.support import needs
from tests.support.paths import CHECKOUT
from tests.support.servers import LocalServer
from tests.support.services import DEPLOY

__all__ = ["database", "postgresql", "shared_broker"]

MONITORING = DEPLOY / "monitoring"
RULES = (MONITORING / "alerts.yml").read_text()
PANELS = json.loads((MONITORING / "dashboard.json").read_text())["panels"]
QUERIES = [target["expr"] for panel in PANELS for target in panel["targets"]]


def promtool(*arguments):
    done = subprocess.run([needs.program("promtool"), *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_each_alert_fires_when_it_should_and_is_in_the_manual():
    promtool("check", "config", MONITORING / "prometheus.yml")
    promtool("test", "rules", cases := CHECKOUT / "tests/deploy/alert_cases.yml")
    alerts = set(re.findall(r"alert: (\w+)", RULES))
    assert set(re.findall(r"alertname: (\w+)", cases.read_text())) == alerts
    manual = (CHECKOUT / "docs/operations/monitoring.md").read_text()
    assert set(re.findall(r"\| (Plyhall\w+)", manual)) == alerts


def test_the_dashboards_queries_parse(tmp_path):
    filled = [query.replace("$__rate_interval", "1m") for query in QUERIES]
    rules = [{"record": f"panel:{index}", "expr": query} for index, query in enumerate(filled)]
    (file := tmp_path / "rules.yml").write_text(
        json.dumps({"groups": [{"name": "panels", "rules": rules}]})
    )
    promtool("check", "rules", file)


async def test_a_server_has_every_metric_that_they_use(tmp_path, database, shared_broker):
    server, url = LocalServer(tmp_path), shared_broker.url("server")
    server.database = database
    await server.start(broker=url, cluster=Broker.from_url(url))
    families = list(text_string_to_metric_families(server.services.metrics.render()))
    await server.close()
    used = set(re.findall(r"\b(?:plyhall|process)_\w+", " ".join([RULES, *QUERIES])))
    assert len(used) > 20
    assert used <= {sample.name for family in families for sample in family.samples}
