"""Bots that are online, and calling one to a table."""

import asyncio
import time
from contextlib import suppress

from continental_protocol import challenge_limits
from continental_protocol.errors import Code, Refused
from continental_protocol.frames import Challenged
from continental_protocol.handles import same_handle
from continental_rules.presets import PRESETS
from continental_server.league.notifier import LeagueConnection, Notifier
from continental_server.runtime.tasks import batched, spawn
from continental_server.store.league.bot_listings import BotListing
from continental_server.store.league.handles import Handle
from continental_server.store.league.news import Announcement
from continental_server.store.players import Player
from continental_server.store.redis import Unavailable
from continental_server.store.storage import Storage
from continental_server.tables.any_rules import check_bot_knows
from continental_server.tables.service import TableService
from continental_table.entries import Created, Released
from continental_table.seating import seat_for_player
from continental_table.seats import KeptSeat, Seat
from continental_table.table import Table

CALLS, CALL_SECONDS, LOOK_SECONDS = 5, 1, 0.05
POSTED_AT_ONCE = 100
TABLES_LOOKED_AT = 24


class ChallengeService:
    """Keeps the listings of this node's bots in Redis. A challenge is only a call: the bot joins like any player."""

    def __init__(self, storage: Storage, tables: TableService, notifier: Notifier) -> None:
        self._store, self._lists = storage.league, storage.lists
        self._tables = tables
        self._notifier = notifier
        self._listings: dict[LeagueConnection, BotListing] = {}

    async def accept(self, connection: LeagueConnection, listing: BotListing) -> None:
        if unknown := [name for name in listing.presets or () if name not in PRESETS]:
            raise Refused(Code.BAD_MESSAGE, f"there is no preset {unknown[0]!r}: use some of {', '.join(PRESETS)}")
        await self._notifier.connect(connection)
        if not connection.closed:
            self._listings[connection] = listing
            connection.on_close.add(self._closed)
            await self._store.bot_listings.post([listing])

    async def challenge(self, table: Table, challenger: Player, name: str) -> None:
        """Returns when the bot has a seat. `table` is that of an open room, and so keeps up with its log."""
        store = self._store
        bot = await store.handles.find(name)
        if bot and table.held_seat(bot.player) is not None:
            return
        if not bot or not (listing := await store.bot_listings.find(bot.player)):
            raise Refused(Code.NOT_FOUND, "no bot with that handle is online: /v1/bots lists those that are")
        check_bot_knows(bot, table.setup.rules)
        own = await store.handles.of(challenger.id)
        if objection := _objection(listing, table.setup, own.name if own else None):
            raise Refused(Code.NOT_ALLOWED, f"{bot.name} {objection}")
        theirs = await self._tables_with(bot, challenger) if listing.challengers is None else 0
        if theirs and theirs + 1 >= listing.tables:
            message = f"{bot.name} keeps its other tables for other players: first finish or leave one of yours with it"
            raise Refused(Code.NOT_ALLOWED, message)
        others = await self._online_bots_at(table, but={challenger.id, bot.player})
        await self._call(table, bot, Challenged(table.id, own.name if own else challenger.name, others))

    async def call_back(self, rematch: Table, challenger: Player) -> None:
        """Calls the bots for which a rematch keeps seats. The seat of one that does not come is set free."""

        async def call(kept: KeptSeat) -> None:
            if (bot := await self._store.handles.of(kept.player)) and bot.bot:
                async with self._tables.visit(rematch.id) as room:
                    try:
                        await self.challenge(room.table, challenger, bot.name)
                    except Refused:
                        if kept in room.table.reserved and not room.table.seats[kept.seat]:
                            await room.commit(Released(kept.seat))

        with suppress(Refused, Unavailable):  # then the host can challenge it again, or seat a house bot
            await asyncio.gather(*(call(kept) for kept in rematch.reserved if kept.player != challenger.id))

    async def _call(self, table: Table, bot: Handle, call: Challenged) -> None:
        for _ in range(CALLS):
            seat_for_player(table, bot.player, None)
            self._store.news.publish(Announcement(call, {bot.player: ""}))
            until = time.monotonic() + CALL_SECONDS
            while time.monotonic() < until:
                await asyncio.sleep(LOOK_SECONDS)
                if table.held_seat(bot.player) is not None:
                    return
        raise Refused(Code.NOT_ALLOWED, f"{bot.name} did not sit down: it may be busy, or have just gone")

    async def renew_listings(self) -> None:
        for some in batched(list(self._listings), POSTED_AT_ONCE):
            await self._store.bot_listings.post([self._listings[one] for one in some if one in self._listings])

    async def _online_bots_at(self, table: Table, but: set[str]) -> list[str]:
        seats: list[KeptSeat | Seat] = [*table.reserved, *filter(None, table.seats)]
        names = {seat.player: seat.name for seat in seats if seat.player and seat.player not in but}
        return [name for player, name in names.items() if await self._store.bot_listings.find(player)]

    async def _tables_with(self, bot: Handle, challenger: Player) -> int:
        """How many of the bot's newest tables the challenger has made or sits at."""
        count = 0
        for table_id in (await self._lists.seats(bot.player))[:TABLES_LOOKED_AT]:
            with suppress(Refused):
                table = await self._tables.look(table_id)
                seat, is_open = table.held_seat(bot.player), table.status != "finished" and not table.setup.contest
                if is_open and seat is not None and not table.players[seat].away:
                    count += challenger.id == table.setup.creator or table.held_seat(challenger.id) is not None
        return count

    def _closed(self, connection: LeagueConnection) -> None:
        del self._listings[connection]
        spawn(self._store.bot_listings.remove(connection.player))  # if that fails, the listing lapses


def _objection(listing: BotListing, setup: Created, challenger: str | None) -> str | None:
    if listing.challengers is not None and not any(same_handle(one, challenger or "") for one in listing.challengers):
        return "accepts challenges only from handles that its author has named"
    busy = None if listing.tables else "is at as many tables as it plays at once: ask again later"
    return challenge_limits.objection(listing.presets, listing.min_turn_ms, setup.rules, setup.timing) or busy
