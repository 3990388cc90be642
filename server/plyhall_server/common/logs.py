"""Configures logging, as readable text or as JSON lines."""

import json
import logging
from datetime import UTC, datetime


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        return json.dumps(entry)


def configure_logging(*, as_json: bool, level: str) -> None:
    handler = logging.StreamHandler()
    readable = logging.Formatter("%(asctime)s %(levelname)s %(message)s")
    handler.setFormatter(_JsonFormatter() if as_json else readable)
    # Libraries stay at warnings whatever is asked: websockets would log frames, tokens and all.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for package in ("plyhall", "plyhall_server", "plyhall_ai", "plyhall_protocol"):
        logging.getLogger(package).setLevel(level.upper())
