from contextlib import ExitStack

import pytest

from tests.support.servers import Server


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
