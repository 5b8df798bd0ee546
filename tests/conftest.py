import faulthandler
import logging
import re
from contextlib import ExitStack

import pytest
from _pytest.faulthandler import fault_handler_stderr_fd_key

from tests.support.servers import Server

# `make test-slow` runs these, which compile code, do faults, or drive several programs at once.
SLOW = re.compile(
    r"""tests/(
        admin/test_(erasing|storage)
      | bots/test_(batched|core|expert|guides|gymnasium|search)
      | cli/test_(demo|windows)
      | docs/test_improving
      | faults/test_fault_run
      | js/test_(client|league|package)
      | league/test_outages
      | operations/test_(backup|nodes|proxies)
      | server/test_service
      | storage/test_(clock_steps|cluster|embedded|partitions|sentinel)
      | web/test_(?!may_i|modules|playing|record_check)\w+
    )\.py""",
    re.VERBOSE,
)


def pytest_itemcollected(item):
    if SLOW.match(item.nodeid):
        item.add_marker("slow")


def pytest_runtest_teardown(item):
    """A failure stops pytest's timers, and the event loop would wait for ever for a thread that the test left."""
    config = item.config
    seconds, stderr = float(config.getini("faulthandler_timeout")), config.stash[fault_handler_stderr_fd_key]
    faulthandler.dump_traceback_later(seconds, exit=True, file=stderr)


@pytest.fixture(autouse=True)
def _restore_loggers():
    """A command that is run in this process sets them up for itself, and later tests would not see their warnings."""
    yield
    for name, logger in list(logging.root.manager.loggerDict.items()):
        if name.startswith("continental") and isinstance(logger, logging.Logger):
            logger.setLevel(logging.NOTSET)
            logger.handlers, logger.propagate = [], True


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the tests that neither stop it nor need it to themselves."""
    server = Server(tmp_path_factory.mktemp("server"))
    try:
        yield server.start()
    finally:
        server.stop()


@pytest.fixture
def launch(tmp_path):
    """`launch(Server, ...)` or `launch(Redis, ...)` starts a process that is stopped after the test."""
    with ExitStack() as stack:

        def start(kind, *arguments, **options):
            process = kind(tmp_path, *arguments, **options)
            stack.callback(process.stop)
            return process.start()

        yield start
