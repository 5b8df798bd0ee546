"""Structured logs: one JSON object a line, on standard error."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime


class JsonFormatter(logging.Formatter):
    """Writes a record as one line of JSON, without the values that an exception or a callback may hold."""

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if record.name == "asyncio":  # it goes on to quote a failed callback's arguments, or a task's exception
            message = re.split(r"[\n(<]", message)[0].strip()
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "pid": record.process,
            "logger": record.name,
            "message": message,
        }
        if record.exc_info and record.exc_info[0]:
            # The exception's own text is left out, as it may quote a hidden card or a token.
            line["error"] = record.exc_info[0].__name__
            line["stack"] = [f"{at.filename}:{at.lineno} {at.name}" for at in traceback.extract_tb(record.exc_info[2])]
        return json.dumps(line)


def configure(level: str) -> None:
    """Sends this process's logs and warnings, from `level` up, to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=level.upper(), handlers=[handler], force=True)
    logging.captureWarnings(True)
    # These two log what any stranger sends, and at debug level the frames, which hold tokens.
    logging.getLogger("uvicorn").setLevel(logging.ERROR)
    logging.getLogger("websockets").setLevel(logging.ERROR)
