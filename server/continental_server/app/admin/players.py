"""An operator's view of players, and what they can do to one."""

import asyncio
import re
import unicodedata
from collections.abc import AsyncIterator, Awaitable

from msgspec import Struct
from msgspec.structs import asdict

from continental_protocol.frames import DeviceRow
from continental_server.app.admin import league, tables
from continental_server.app.admin.access import Admin, AdminError
from continental_server.app.admin.erasing import Erasure
from continental_server.app.admin.removal import note_unfinished, removing
from continental_server.app.admin.tables import TableSummary
from continental_server.league import bans
from continental_server.net.sign_ins import POLL_SECONDS
from continental_server.store import scans
from continental_server.store.archive import ArchiveUnavailable
from continental_server.store.profiles import PlayerProfile

_PLAYER_ID = re.compile(r"[0-9a-f]{16}")


class PlayerSummary(Struct):
    """A player in a list. `since` is when their oldest token was made."""

    player: str
    name: str
    since: int | None
    banned_at: int | None
    finished_games: int


class PlayerDetails(PlayerSummary):
    """One player in full, with the unfinished tables where they hold a seat."""

    devices: list[DeviceRow]
    recovery_key_at: int | None
    tables: list[TableSummary]


class NewCode(Struct):
    """A device code for a player, which works once."""

    player: str
    name: str
    code: str
    expires_at: int


class Removal(Struct):
    """What a ban or an erasure did: `tables` are those where the player's seat was freed or handed to a house bot."""

    player: str
    name: str
    tables: list[str]


class Erased(Removal):
    """`rewritten` are the tables that now have a placeholder for the player's name."""

    rewritten: list[str]


async def exists(admin: Admin, player_id: str) -> bool:
    return bool(await admin.storage.players.profile(_checked_id(player_id)))


async def find(admin: Admin, text: str, only_banned: bool) -> AsyncIterator[PlayerSummary]:
    """Those who have `text` as their id or in their name, whatever its letter case and accents."""
    wanted = _searchable(text)
    async for profile in scans.profiles(admin.storage):
        if (wanted in _searchable(profile.name) or wanted == profile.id) and (profile.banned_at or not only_banned):
            yield await _summary(admin, profile)


async def details(admin: Admin, player_id: str) -> PlayerDetails:
    profile = await _profile(admin, player_id)
    listed = [await tables.summary(admin, table_id) for table_id in await admin.storage.lists.seats(profile.id)]
    held = [table for table in listed if table and (table.problem or _sits_at(profile.id, table))]
    summary = asdict(await _summary(admin, profile))
    return PlayerDetails(**summary, devices=profile.devices, recovery_key_at=profile.recovery_key_at, tables=held)


async def link(admin: Admin, player_id: str, minutes: int, sign_out: bool) -> NewCode:
    """With `sign_out`, the code is then the only way to be the player."""
    profile = await _profile(admin, player_id)
    if profile.banned_at:
        raise AdminError("that player is banned, so a code would not let them in: unban them first")
    if sign_out:
        await admin.storage.players.void_secrets(profile)
    return NewCode(profile.id, profile.name, *await admin.storage.codes.issue_for_operator(profile, minutes * 60_000))


async def ban(admin: Admin, player_id: str) -> Removal:
    profile = await _profile(admin, player_id)
    return await _removal(profile, bans.ban(admin.storage, admin.tables, profile.id))


async def unban(admin: Admin, player_id: str) -> PlayerSummary:
    profile = await _profile(admin, player_id)
    await bans.unban(admin.storage, profile.id)
    return await _summary(admin, await _profile(admin, player_id))


async def erase(admin: Admin, player_id: str) -> Erased:
    """The player need have no profile: a run that was cut short, or an earlier release, may have left only names."""
    storage, player_id = admin.storage, _checked_id(player_id)
    async with removing(admin, command := f"erase {player_id}") as is_repeat:
        erasure, removal = Erasure(admin, player_id), Removal(player_id, "", [])
        if profile := await storage.players.profile(player_id):
            await storage.players.void_secrets(profile)
            removal = await _removal(profile, admin.tables.unseat_everywhere(player_id))
        for table_id in removal.tables:
            await erasure.rename_seat(table_id)
        await league.erase_player(admin, player_id)
        await storage.club.forget(player_id)
        if profile and admin.target.server_running is not False:
            await asyncio.sleep(2 * POLL_SECONDS)  # until its nodes have heard, a connection can store the name again
        await erasure.run()
        await storage.lists.erase(player_id)
    if erasure.problems:
        await note_unfinished(storage, command)
        table_id, why = min(erasure.problems.items())
        raise AdminError(
            f"the player is erased, but games that cannot be read may still have their name ({len(erasure.problems)} "
            f"in all), such as {table_id} ({why}): mend or delete those, and run this command again"
        )
    if not (profile or erasure.changes or is_repeat):
        raise _no_such_player()
    return Erased(**asdict(removal), rewritten=sorted(erasure.tables))


async def _removal(profile: PlayerProfile, unseating: Awaitable[list[str]]) -> Removal:
    try:
        return Removal(profile.id, profile.name, await unseating)
    except ArchiveUnavailable as failure:
        advice = "mend that or delete it, and run this command again"
        raise AdminError(f"the player is shut out, but {failure}: {advice}") from None


async def _profile(admin: Admin, player_id: str) -> PlayerProfile:
    if profile := await admin.storage.players.profile(_checked_id(player_id)):
        return profile
    raise _no_such_player()


def _checked_id(text: str) -> str:
    if not _PLAYER_ID.fullmatch(player_id := text.strip().lower()):
        raise _no_such_player()
    return player_id


def _no_such_player() -> AdminError:
    return AdminError("no player has that id: `continental admin players NAME` finds a player's id")


async def _summary(admin: Admin, profile: PlayerProfile) -> PlayerSummary:
    games = await admin.storage.lists.count_finished(profile.id)
    return PlayerSummary(profile.id, profile.name, min(profile.tokens.values(), default=None), profile.banned_at, games)


def _sits_at(player_id: str, table: TableSummary) -> bool:
    return table.status != "finished" and any(seat and seat.player == player_id for seat in table.seats)


def _searchable(text: str) -> str:
    letters = unicodedata.normalize("NFKD", " ".join(text.split())).casefold()
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
