import pytest

from continental_server.runtime.settings import StartupError
from continental_server.store.redis.url import Address, parse_url


@pytest.mark.parametrize(
    ("url", "addresses", "db", "login"),
    [
        ("redis://host", [("host", 6379)], 0, ()),
        (" REDIS://host:7000/3\n", [("host", 7000)], 3, ()),
        ("redis://:p%40ss%2Fword@[::1]/", [("::1", 6379)], 0, ("p@ss/word",)),
        ("redis://ada:p@ss:w+rd@host?db=2", [("host", 6379)], 2, ("ada", "p@ss:w+rd")),
        ("redis://one:7000, two:7001", [("one", 7000), ("two", 7001)], 0, ()),
        ("unix://:secret@/run/my%20redis.sock?db=1", [("/run/my redis.sock", None)], 1, ("secret",)),
    ],
)
def test_url_forms(url, addresses, db, login):
    target = parse_url(url)
    assert (target.addresses, target.db, target.login) == (tuple(Address(*a) for a in addresses), db, login)


def test_a_sentinel_url_has_a_login_for_the_sentinels_too():
    target = parse_url("redis+sentinel://:inner@one,two:5000/games/4?sentinel_password=out+er")
    assert target.addresses == (("one", 26379), ("two", 5000))
    assert (target.service, target.db, target.login, target.sentinel_login) == ("games", 4, ("inner",), ("out+er",))
    assert "inner" not in repr(target) and "out+er" not in repr(target)


@pytest.mark.parametrize(
    "url",
    [
        "hunter2",
        "hunter2://host",
        "user:hunter2@host",
        "redis://:hunter2",
        "redis://user:hunter2",
        "redis://:hunter2@",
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
        "redis://host?password=hunter2",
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
