"""Redis URLs: all that redis-py reads, with redis-cli's spellings, several hosts and Sentinel added."""

import re
import ssl
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import redis.asyncio as redis_py
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from continental_server.runtime.settings import StartupError

TIMEOUT_SECONDS = 3

_SCHEMES = ("redis", "rediss", "unix", "redis+sentinel", "rediss+sentinel")

# The server counts on these, whatever the URL asks for: replies in one shape, and no wait without an end.
_FIXED = {
    "protocol": 2,
    "driver_info": None,
    "socket_timeout": TIMEOUT_SECONDS,
    "socket_connect_timeout": TIMEOUT_SECONDS,
}
# These tune a client that retries, decodes and pools. A URL that other programs share may have them.
_IGNORED = (
    *("retry_on_timeout", "retry_on_error", "health_check_interval", "max_connections", "timeout"),
    *("decode_responses", "encoding", "encoding_errors", "legacy_responses", "lib_name", "lib_version"),
)


class Endpoint(NamedTuple):
    """Where one Redis server listens. Without a port, `host` is the path of a unix socket."""

    host: str
    port: int | None = None

    def __str__(self) -> str:
        return self.host if self.port is None else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class Target:
    """Where Redis is, and how to get in. With a `service`, the endpoints are its sentinels'.

    The options are arguments of redis-py's connections. They hold passwords, so never show them.
    """

    endpoints: tuple[Endpoint, ...]
    service: str | None
    connection_class: type[AbstractConnection]
    options: dict[str, Any] = field(repr=False)
    sentinel_login: dict[str, str | None] = field(repr=False)
    lone_word: bool = False  # `redis://WORD@HOST` gives a password to redis-cli, and a user's name to redis-py

    @property
    def tls(self) -> bool:
        return self.connection_class is redis_py.SSLConnection

    def connection(self, endpoint: Endpoint) -> AbstractConnection:
        """redis-py's reading of the options, as a connection that is never opened."""
        where = {"path": endpoint.host} if endpoint.port is None else endpoint._asdict()
        return self.connection_class(**where, **self.options)

    def readings(self) -> list["Target"]:
        """The logins to try. A word goes first as a password, since Redis logs the names that it refuses."""
        if not self.lone_word:
            return [self]
        return [replace(self, options=self.options | {"username": None, "password": self.options["username"]}), self]


def parse_url(url: str) -> Target:
    """No error quotes the URL, as any part of a malformed one may be a password."""
    try:
        target = _parse(url.strip())
        connection = target.connection(target.endpoints[0])
        if isinstance(connection, redis_py.SSLConnection):
            connection.ssl_context.get()
    except OSError as error:
        why = "one is not in PEM form, or the key does not fit" if isinstance(error, ssl.SSLError) else error.strerror
        raise StartupError(f"cannot read the TLS files named in --redis-url: {why}") from None
    except (TypeError, AttributeError, RedisError):
        raise StartupError(
            "--redis-url has an option, or a value for one, that redis-py does not know; "
            "if a password has a ? in it, write %3F"
        ) from None
    except ValueError:
        raise StartupError(
            "--redis-url is malformed: write redis://[USER:PASSWORD@]HOST[:PORT][/DB][?OPTION=VALUE], "
            "with special characters in the password percent-encoded"
        ) from None
    return target


def _parse(url: str) -> Target:
    parts = urlsplit(url)
    scheme = parts.scheme.replace("valkey", "redis")
    if scheme not in _SCHEMES:
        raise StartupError(f"--redis-url must start with one of {', '.join(f'{each}://' for each in _SCHEMES)}")
    scheme, _, sentinel = scheme.partition("+")
    query = parts.query.replace("+", "%2B")  # in a password or a path it is no space
    login, at, hosts = parts.netloc.rpartition("@")
    # A raw / ? or # in a password ends the host early, and a piece of the password would be shown as the address.
    cut_short = ("@" in parts.path and parts.netloc) or any(
        re.fullmatch("[^=]+|[^=]*@.*", option) for option in query.split("&")
    )
    if "#" in url or cut_short or not url.isprintable():
        raise ValueError
    if scheme == "unix" and (hosts not in ("", "localhost") or not parts.path):
        raise StartupError("--redis-url must give the socket's whole path, as in unix:///run/redis/redis.sock")
    path = [] if scheme == "unix" else [unquote(part) for part in parts.path.split("/") if part]
    if sentinel and not path:
        raise StartupError("--redis-url must name the service, as in redis+sentinel://HOST:26379,HOST:26379/mymaster")
    service = path.pop(0) if sentinel else None

    endpoints = []
    for host in hosts.split(","):
        options: dict[str, Any] = dict(redis_py.connection.parse_url(f"{scheme}://{login}{at}{host.strip()}?{query}"))
        name, port = options.pop("host", "localhost"), int(options.pop("port", 26379 if sentinel else 6379))
        if not 0 < port < 2**16:
            raise ValueError
        socket = Endpoint(unquote(parts.path, errors="surrogateescape"))
        endpoints.append(socket if scheme == "unix" else Endpoint(name.encode("idna").decode(), port))
    if len(path) > 1:
        raise ValueError
    if path and options.setdefault("db", int(path[0])) != int(path[0]):
        raise StartupError("--redis-url names two databases, one in its path and one in `db`: keep the one in use")
    if scheme != "rediss" and any(name.startswith("ssl_") for name in options):
        raise StartupError("--redis-url has options for TLS but would not use TLS: start it with rediss://")
    if scheme == "rediss":
        # From Python 3.13 the strict check refuses the plain certificate that most private authorities have.
        strict = ssl.VERIFY_X509_STRICT in options.get("ssl_include_verify_flags", ())
        options.setdefault("ssl_exclude_verify_flags", []).extend([] if strict else [ssl.VERIFY_X509_STRICT])

    options.pop("path", None)
    connection_class = options.pop("connection_class", redis_py.Connection)
    sentinel_login = {name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")}
    lone_word = bool(login) and ":" not in login and "password" not in options and not sentinel
    options = {name: value for name, value in options.items() if name not in _IGNORED} | _FIXED
    return Target(tuple(endpoints), service, connection_class, options, sentinel_login, lone_word)
