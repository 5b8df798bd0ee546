"""Who may have which handle."""

from typing import get_args

from continental_protocol.commands import Level
from continental_protocol.errors import Code, Refused
from continental_protocol.handles import look_alike_keys, same_handle
from continental_server.runtime import metering
from continental_server.store.league.handles import Handle
from continental_server.store.players import Player
from continental_server.store.storage import Storage
from continental_table.seats import BOT_NAMES

HANDLE_BYTES = 500

_HOUSE_KEYS = frozenset(
    key
    for name in (*BOT_NAMES, *get_args(Level))
    for spelling in (name, name.upper())
    for key in look_alike_keys(spelling)
)


class Registry:
    """Registers handles, and finds the one that a command needs."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._handles = storage.league.handles

    async def register(self, player: Player, name: str, bot: bool, version: str | None) -> None:
        """Safe to repeat."""
        if not _HOUSE_KEYS.isdisjoint(look_alike_keys(name)):
            raise Refused(Code.HANDLE_TAKEN, f"the handle {name} looks like a house bot's name: choose another")
        if not await self._handles.of(player.id):
            await self._storage.capacity.admit_player(HANDLE_BYTES)
            metering.store(HANDLE_BYTES)
            await self._storage.players.keep_for_good(player)  # first, so that no handle can outlive its player
            await self._storage.players.check(player)
        held = await self._handles.claim(player.id, name, bot)
        if not held:
            raise Refused(Code.HANDLE_TAKEN, f"the handle {name} is taken, or looks like one that is: choose another")
        if not same_handle(held.name, name) or held.bot != bot:
            whose = "a bot's" if held.bot else "a person's"
            raise Refused(Code.NOT_ALLOWED, f"you already have {whose} handle, {held.name}, and a player has only one")
        await self._handles.update(held, version=version, older_rules_only=False)

    async def note_rules(self, handle: Handle, any_rules: bool | None) -> Handle:
        """Kept with the handle, since a table can change while its bot is offline."""
        return await self._handles.update(handle, older_rules_only=handle.bot and not any_rules)

    async def require(self, player: Player) -> Handle:
        if handle := await self._handles.of(player.id):
            return handle
        raise Refused(Code.NOT_ALLOWED, "this needs a handle: `register` one first")
