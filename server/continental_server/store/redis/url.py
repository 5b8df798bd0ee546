"""Redis URLs."""

import ssl
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from continental_server.runtime.settings import StartupError

_SCHEMES = ("redis", "rediss", "unix", "redis+sentinel", "rediss+sentinel")
_OPTIONS = ("db", "ssl_ca_certs", "ssl_certfile", "ssl_keyfile", "sentinel_username", "sentinel_password")


class Address(NamedTuple):
    """Without a port, `host` is the path of a unix socket."""

    host: str
    port: int | None = None

    def __str__(self) -> str:
        return self.host if self.port is None else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class Target:
    """Where Redis is, and how to get in. With a `service`, the addresses are its sentinels'."""

    addresses: tuple[Address, ...]
    service: str | None = None
    db: int = 0
    tls: ssl.SSLContext | None = None
    login: tuple[str, ...] = field(default=(), repr=False)
    sentinel_login: tuple[str, ...] = field(default=(), repr=False)


def parse_url(url: str) -> Target:
    """No error quotes the URL, as any part of a malformed one may be a password."""
    try:
        return _parse(url.strip())
    except OSError as error:
        why = "one is not in PEM form, or the key does not fit" if isinstance(error, ssl.SSLError) else error.strerror
        raise StartupError(f"cannot read the TLS files named in --redis-url: {why}") from None
    except ValueError:
        raise StartupError(
            "--redis-url is malformed: write redis://[USER:PASSWORD@]HOST[:PORT][/DB], "
            "with special characters in the password percent-encoded"
        ) from None


def _parse(url: str) -> Target:
    parts = urlsplit(url)
    if parts.scheme not in _SCHEMES:
        raise StartupError(f"--redis-url must start with one of {', '.join(f'{scheme}://' for scheme in _SCHEMES)}")
    # A raw / ? or # in a password ends the host early, and a piece of the password would be shown as the address.
    if "#" in url or "@" in parts.query or ("@" in parts.path and parts.netloc) or not url.isprintable():
        raise ValueError
    options = dict(parse_qsl(parts.query.replace("+", "%2B"), keep_blank_values=True))
    if not options.keys() <= set(_OPTIONS):
        raise StartupError(f"--redis-url has an unknown option; it takes {', '.join(_OPTIONS)}")
    if not parts.scheme.startswith("rediss") and any(option.startswith("ssl_") for option in options):
        raise StartupError("--redis-url names TLS files but would not use TLS: start it with rediss://")
    login = _login(unquote(parts.username or ""), unquote(parts.password or ""))
    if parts.scheme == "unix":
        if parts.netloc.rpartition("@")[2] or not parts.path:
            raise StartupError("--redis-url must give the socket's whole path, as in unix:///run/redis/redis.sock")
        socket = Address(unquote(parts.path, errors="surrogateescape"))
        return Target((socket,), db=int(options.get("db", 0)), login=login)

    path = [unquote(part) for part in parts.path.split("/") if part]
    sentinel = parts.scheme.endswith("+sentinel")
    if sentinel and not path:
        raise StartupError("--redis-url must name the service, as in redis+sentinel://HOST:26379,HOST:26379/mymaster")
    if len(path) > 1 + sentinel:
        raise ValueError
    hosts = parts.netloc.rpartition("@")[2].split(",")
    tls = None
    if parts.scheme.startswith("rediss"):
        tls = ssl.create_default_context(cafile=options.get("ssl_ca_certs"))
        if "ssl_certfile" in options:
            tls.load_cert_chain(options["ssl_certfile"], options.get("ssl_keyfile"))
    return Target(
        addresses=tuple(_address(host, 26379 if sentinel else 6379) for host in hosts),
        service=path.pop(0) if sentinel else None,
        db=int(path[0] if path else options.get("db", 0)),
        tls=tls,
        login=login,
        sentinel_login=_login(options.get("sentinel_username", ""), options.get("sentinel_password", "")),
    )


def _address(text: str, usual_port: int) -> Address:
    parts = urlsplit(f"//{text.strip()}")
    if not parts.hostname or parts.port == 0:
        raise ValueError
    return Address(parts.hostname.encode("idna").decode(), parts.port or usual_port)


def _login(user: str, password: str) -> tuple[str, ...]:
    """The arguments of AUTH."""
    return (user, password) if user else (password,) if password else ()
