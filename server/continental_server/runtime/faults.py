"""The one place where a fault of the server's own is logged and counted."""

import asyncio
import logging
from typing import Any, Literal, TypeAlias, get_args

from continental_server.runtime import metrics

Place: TypeAlias = Literal["connection", "http", "table", "house_bot", "background"]

logger = logging.getLogger(__name__)

for _place in get_args(Place):
    metrics.faults.labels(_place)


def report(where: Place, error: BaseException) -> None:
    """For the edge that catches an unexpected exception. The caller then drops whatever it can no longer trust."""
    metrics.faults.labels(where).inc()
    logger.error("the server failed in: %s", where, exc_info=error)


def guard_loop(loop: asyncio.AbstractEventLoop) -> None:
    """Reports what escapes from any timer or callback."""

    def handle(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if isinstance(error := context.get("exception"), Exception) and not isinstance(error, OSError):
            report("background", error)
        else:
            loop.default_exception_handler(context)

    loop.set_exception_handler(handle)
