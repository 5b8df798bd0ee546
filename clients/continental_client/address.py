"""Servers and tables, as people write them."""

import ipaddress
import re
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import parse_qs, quote, urlsplit

from continental_client.errors import BadAddress

DEFAULT_PORT = 8765
DEFAULT_SERVER = f"http://127.0.0.1:{DEFAULT_PORT}"
_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}
_USUAL_PORTS = {"http": 80, "https": 443}
_TABLE_ID = re.compile(r"[\w-]{1,64}", re.ASCII)


@dataclass(frozen=True)
class Address:
    """`server` is an http(s) URL in one spelling, with no slash at its end. The others may be empty."""

    server: str
    table: str = ""
    tournament: str = ""
    invitation: str = field(default="", repr=False)

    @classmethod
    def parse(cls, text: str) -> "Address":
        """Takes an http(s) or ws(s) URL, HOST, HOST:PORT, a table's link, or an invitation to a club."""
        text = text.strip().strip("<>")
        try:
            url = urlsplit(text if "://" in text else f"http://{text}")
            scheme, host, port = _SCHEMES[url.scheme], url.hostname or "", url.port
            if not re.fullmatch(r"[\w.:%-]+", host) or url.username or not host.encode("idna"):
                raise ValueError(host)
        except (KeyError, ValueError):
            raise BadAddress(
                f"{text[:80]!r} is not a server's address: write HOST:PORT, a URL such as {DEFAULT_SERVER}, "
                "or a table's link"
            ) from None
        if port is None and "://" not in text:
            port = DEFAULT_PORT
        place = (f"[{host}]" if ":" in host else host) + ("" if port in (None, _USUAL_PORTS[scheme]) else f":{port}")
        path = url.path.rstrip("/").removesuffix("/v1/ws").removesuffix("/index.html")
        named = parse_qs(url.fragment)
        return cls(f"{scheme}://{place}{path}", *(named.get(key, [""])[0] for key in ("table", "tournament", "invite")))

    @classmethod
    def of_table(cls, text: str, server: str = DEFAULT_SERVER) -> "Address":
        """Takes a table's link, or the id of a table on `server`."""
        if _TABLE_ID.fullmatch(text.strip()):
            return cls(cls.parse(server).server, text.strip())
        address = cls.parse(text)
        if not address.table:
            raise BadAddress(f"{text[:80]!r} names no table: a table's link looks like {DEFAULT_SERVER}/#table=ID")
        return address

    @classmethod
    def of_tournament(cls, text: str, server: str = DEFAULT_SERVER) -> "Address":
        """Takes a tournament's link, or the id of a tournament on `server`."""
        if _TABLE_ID.fullmatch(text.strip()):
            return cls(cls.parse(server).server, tournament=text.strip())
        address = cls.parse(text)
        if not _TABLE_ID.fullmatch(address.tournament):
            raise BadAddress(f"{text[:80]!r} names no tournament: its link looks like {DEFAULT_SERVER}/#tournament=ID")
        return address

    @property
    def socket_url(self) -> str:
        return f"ws{self.server.removeprefix('http')}/v1/ws"

    @property
    def is_local(self) -> bool:
        host = urlsplit(self.server).hostname or ""
        try:
            number = ipaddress.ip_address(host)
        except ValueError:
            return host.rstrip(".").rpartition(".")[2] == "localhost"
        return number.is_loopback or number.is_unspecified

    def for_others(self, public_url: str | None) -> "Address":
        """The address for links: the one that the server gave in its `welcome`, if it is one."""
        with suppress(BadAddress):
            if public_url and public_url.isprintable():
                return self.parse(public_url)
        return self

    def link(self, table: str) -> str:
        return f"{self.server}/#table={table}"

    def link_to(self, page: str, name: str) -> str:
        return f"{self.server}/#{page}={quote(name)}"
