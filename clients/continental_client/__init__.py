"""The asyncio SDK (docs/clients/python.md). It connects, mirrors tables, reconnects and resends, and runs bots."""

from continental_client.address import DEFAULT_SERVER, Address
from continental_client.challenges import Challenges
from continental_client.client import Client, connect
from continental_client.errors import BadAddress, CannotConnect, ClientError, Closed, OutcomeUnknown
from continental_client.online import OnlineBot
from continental_client.pages import LeaguePages
from continental_client.playing import LateAnswer, play
from continental_client.table import Table
from continental_protocol.errors import Code, Refused

__all__ = [
    "DEFAULT_SERVER", "Address", "BadAddress", "CannotConnect", "Challenges", "Client", "ClientError", "Closed", "Code",
    "LateAnswer", "LeaguePages", "OnlineBot", "OutcomeUnknown", "Refused", "Table", "connect", "play",
]  # fmt: skip
