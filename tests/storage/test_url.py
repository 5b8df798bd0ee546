import ssl

import pytest

from continental_server.runtime.settings import StartupError
from continental_server.store.redis.url import parse_url


def connection_of(url):
    target = parse_url(url)
    return target.connection(target.endpoints[0])


@pytest.mark.parametrize(
    ("url", "endpoints", "db", "user", "password"),
    [
        ("redis://host", [("host", 6379)], 0, None, None),
        (" REDIS://host:7000/3\n", [("host", 7000)], 3, None, None),
        ("valkey://host/3?db=3", [("host", 6379)], 3, None, None),
        ("redis://", [("localhost", 6379)], 0, None, None),
        ("redis://:secret@:7000", [("localhost", 7000)], 0, None, "secret"),
        ("redis://:p%40ss%2Fword@[::1]/", [("::1", 6379)], 0, None, "p@ss/word"),
        ("redis://ada:p@ss:w+rd@host?db=2", [("host", 6379)], 2, "ada", "p@ss:w+rd"),
        ("redis://host?username=ada&password=p@ss+word", [("host", 6379)], 0, "ada", "p@ss+word"),
        ("redis://:a,b@one:7000, two:7001", [("one", 7000), ("two", 7001)], 0, None, "a,b"),
        ("unix://:secret@/run/my%20redis.sock?db=1", [("/run/my redis.sock", None)], 1, None, "secret"),
    ],
)
def test_url_forms(url, endpoints, db, user, password):
    assert list(parse_url(url).endpoints) == endpoints
    connection = connection_of(url)
    assert (connection.db, connection.username, connection.password) == (db, user, password)


def test_options_are_taken_but_none_makes_a_command_repeat_wait_for_ever_or_change_its_reply():
    connection = connection_of(
        "redis://host?socket_timeout=500&retry_on_timeout=true&retry_on_error=ConnectionError&decode_responses=true"
        "&protocol=3&max_connections=1&timeout=1&health_check_interval=30&socket_keepalive=false&client_name=club"
    )
    assert (connection.client_name, connection.socket_keepalive) == ("club", False)
    assert (connection.retry.get_retries(), connection.socket_timeout) == (0, 3)
    assert (connection.protocol, connection.encoder.decode_responses) == (2, False)


def test_tls_checks_the_certificate_and_the_name_unless_told_not_to():
    checked, unchecked = (
        connection_of(f"rediss://host{query}").ssl_context.get() for query in ("", "?ssl_cert_reqs=none")
    )
    assert (checked.verify_mode, checked.check_hostname) == (ssl.CERT_REQUIRED, True)
    assert unchecked.verify_mode == ssl.CERT_NONE


def test_a_sentinel_url_has_a_login_for_the_sentinels_too():
    target = parse_url("redis+sentinel://:inner@one,two:5000/games/4?sentinel_password=out+er")
    assert target.endpoints == (("one", 26379), ("two", 5000))
    assert (target.service, target.options["db"], target.options["password"]) == ("games", 4, "inner")
    assert target.sentinel_login == {"username": None, "password": "out+er"}
    assert "inner" not in repr(target) and "out+er" not in repr(target)


@pytest.mark.parametrize(
    "url",
    [
        "hunter2",
        "hunter2://host",
        "user:hunter2@host",
        "redis://:hunter2",
        "redis://user:hunter2",
        "redis://:hunter2@host:port",
        "redis://:hunter2@host:0",
        "redis://:hunter2@host:99999",
        "redis://:hunter2@bad..host",
        "redis://:hunter2@[host",
        "redis://:[hunter2]@host",
        "redis://hunter2:12/34@host",
        "redis://hunter2:12?34@host",
        "redis://hunter2:12#34@host",
        "redis://:hunter2\udcff@host",
        "redis://host/hunter2",
        "redis://host/0/hunter2",
        "redis://host?pasword=hunter2",
        "redis://host?db=hunter2",
        "redis://hunter2:12?a=b@host",
        "redis://:hunter2@host/1?db=2",
        "rediss://host?ssl_cert_reqs=hunter2",
        "rediss://host?ssl_include_verify_flags=hunter2",
        "redis://host?hunter2",
        "redis://:hunter2@host?ssl_ca_certs=ca.pem",
        "rediss://:hunter2@host?ssl_ca_certs=/no/such/hunter2",
        f"rediss://:hunter2@host?ssl_ca_certs={__file__}",
        "redis+sentinel://:hunter2@host",
        "unix://:12/hunter2@/run/redis.sock",
        "unix://:hunter2@run/redis.sock",
    ],
)
def test_a_malformed_url_is_refused_without_being_quoted(url):
    with pytest.raises(StartupError, match="--redis-url") as refusal:
        parse_url(url)
    assert "hunter2" not in str(refusal.value)
