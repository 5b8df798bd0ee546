"""What a player can ask of a table, other than moves: as its host, and as one of its company."""

from collections.abc import Mapping
from typing import Any

from continental_client.connection import Connection
from continental_client.feed import Feed
from continental_client.requests import checked
from continental_protocol import commands as cmd
from continental_protocol.errors import Refused


class TableRequests:
    """A part of `Table`. Each method raises `Refused` if the server turns it down, and its `cause` then says why."""

    id: str
    _connection: Connection
    _feed: Feed

    async def start(self) -> None:
        """For the host. It does nothing if the game has started."""
        try:
            await self._do(cmd.Start)
        except Refused as refusal:
            if refusal.cause != "game_started":
                raise

    async def remove(self, seat: int) -> None:
        """For the host: removes a player for good, or before the game a house bot or a reservation."""
        await self._do(cmd.Remove, repeatable=False, seat=seat)

    async def change(
        self,
        *,
        rules: Mapping[str, Any] | None = None,
        timing: Mapping[str, int] | None = None,
        public: bool | None = None,
    ) -> None:
        """For the host, before the game. `rules` replace all the old ones, and `timing` the clocks that it names."""
        await self._do(cmd.ChangeTable, rules=rules, timing=timing, public=public)

    async def offer_seat(self, seat: int, on: bool = True) -> None:
        """For the host: lets the next newcomer take over a seat that a house bot plays."""
        await self._do(cmd.OfferSeat, seat=seat, on=on)

    async def want_seat(self, on: bool = True) -> None:
        """For a watcher: tells the players that you wait for a seat. They forget it after 45 s, so repeat it."""
        await self._do(cmd.WantSeat, on=on)

    async def allow_hints(self, seat: int, on: bool = True) -> None:
        """For the host: lets a seat's player ask for hints, which everybody sees."""
        await self._do(cmd.AllowHints, seat=seat, on=on)

    async def take_host(self) -> None:
        """Takes the place of a host who has not been at the waiting table for a while."""
        await self._do(cmd.TakeHost)

    async def hand_to_bot(self, seat: int) -> None:
        """Has a house bot play for a player who is not connected, until they are back."""
        await self._do(cmd.HandToBot, seat=seat)

    async def ask_useful_only(self, on: bool = True) -> None:
        """Passes by itself on each discard that does not help your hand. Others may notice which those are."""
        await self._do(cmd.AskUsefulOnly, on=on)

    async def pause(self) -> None:
        await self._do(cmd.Pause)

    async def resume(self) -> None:
        await self._do(cmd.Resume)

    async def say(self, text: str) -> None:
        await self._do(cmd.Say, repeatable=False, text=text)

    async def react(self, emote: cmd.Emote) -> None:
        await self._do(cmd.React, repeatable=False, emote=emote)

    async def _do(self, kind: type[cmd.Command], repeatable: bool = True, **fields: object) -> None:
        """While the table is followed, a command waits until a new connection is at it again."""
        gate = None if self._feed.entered.failure else self._feed.entered
        await self._connection.request(checked(kind, table=self.id, **fields), repeatable=repeatable, gate=gate)
