"""A server that cannot start ends with one line that says why."""

import os
import socket
import subprocess

import pytest

from tests.support.servers import CONTINENTAL, PATIENCE, Server, free_port


@pytest.fixture
def refused(tmp_path):
    def run(*options, **variables):
        defaults = {"PORT": 0, "DATA_DIR": tmp_path / "data"}
        env = {k: v for k, v in os.environ.items() if not k.startswith("CONTINENTAL_")}
        env |= {f"CONTINENTAL_{name}": str(value) for name, value in (defaults | variables).items()}
        command = [CONTINENTAL, "serve", *map(str, options)]
        ended = subprocess.run(command, env=env, capture_output=True, text=True, timeout=PATIENCE)
        assert ended.returncode and not ended.stdout and ended.stderr.count("\n") == 1, ended
        assert ended.stderr.startswith("continental: ") and "hunter2" not in ended.stderr
        return ended.stderr

    return run


@pytest.mark.parametrize(
    ("options", "variables", "said"),
    [
        (["--prot", 1], {}, "--port"),
        (["--workers", 0], {}, "--workers"),
        (["--trusted-proxy", "nginx"], {}, "--trusted-proxy"),
        (["--limit", "conections=5"], {}, "did you mean connections?"),
        (["--limit", "requests_burst=5"], {}, "is gone: set address_commands_burst"),
        (["--host", "no..name"], {}, "--host"),
        (["--public-url", "cards.example.org"], {}, "such as https://"),
        (["--port", "tcp://10.0.0.11:80"], {}, "--port"),
        ([], {"PORT": "http"}, "CONTINENTAL_PORT"),
        ([], {"RATE_LIMITS": "maybe"}, "CONTINENTAL_RATE_LIMITS"),
        ([], {"REDIS_URL": "redis://:hunter2/x@127.0.0.1"}, "percent-encoded"),
    ],
)
def test_a_wrong_option_or_variable(refused, options, variables, said):
    assert said in refused(*options, **variables)


def test_a_port_in_use(refused):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in refused("--port", port)


def test_an_unreachable_redis(refused):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", port := free_port()))
        assert f"127.0.0.1:{port}: Connection refused" in refused("--redis-url", f"redis://:hunter2@127.0.0.1:{port}")


def test_a_data_directory_that_is_a_file(refused):
    assert "choose another --data-dir" in refused("--data-dir", __file__)


def test_a_second_server_on_one_data_directory(refused, launch):
    first = launch(Server)
    assert "another server is using" in refused("--data-dir", first.data_dir)
    assert first.ready()
