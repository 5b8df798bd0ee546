"""What a club's admins see and do. Each change goes into the club's log."""

import asyncio
from collections import Counter

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_protocol.errors import Code, Refused
from continental_server.club.invitations import Invitations
from continental_server.club.members import Members
from continental_server.club.returns import Returns
from continental_server.league import bans
from continental_server.runtime import metering
from continental_server.store.club import LogEntry
from continental_server.store.profiles import PlayerProfile
from continental_server.store.rows import stamp_of
from continental_server.store.storage import Storage
from continental_server.tables.service import TableService
from continental_table.formats.log import encode_rules
from continental_table.names import look_of
from continental_table.setup import rules_of

LOG_PAGE = 50
MOST_SEASONS = 1_000


class Administration:
    """Leaves it to the caller to check that `admin`, a player's id, is one. Each change is safe to repeat."""

    def __init__(
        self, storage: Storage, tables: TableService, invitations: Invitations, members: Members, returns: Returns
    ) -> None:
        self._storage = storage
        self._club = storage.club
        self._tables = tables
        self._invitations = invitations
        self._members = members
        self._returns = returns

    async def overview(self) -> frames.ClubAdmin:
        club = self._club
        members, admins, seen = await asyncio.gather(club.members.all(), club.admins(), club.seen_since(0))
        invitations, waiting = await asyncio.gather(self._invitations.open(), self._returns.waiting())
        metering.read(len(members))
        profiles = {one.id: one for one in await asyncio.gather(*map(self._storage.players.profile, members)) if one}
        admitted = Counter(member.invitation for member in members.values())
        rows = [
            frames.MemberRow(
                player, profile.name, members[player].since, members[player].invitation, seen.get(player),
                admin=player in admins, banned=bool(profile.banned_at),
            )
            for player, profile in profiles.items()
        ]  # fmt: skip
        names = {row.player: row.name for row in rows}
        return frames.ClubAdmin(
            members=sorted(rows, key=lambda row: (row.name.casefold(), row.since)),
            invitations=[
                frames.InvitationRow(key, one.by and names.get(one.by, ""), one.expires_at, one.admin, admitted[key])
                for key, one in sorted(invitations.items(), key=lambda item: -item[1].expires_at)
            ],
            returns=[
                frames.ReturnRow(key, names[one.player], one.number, one.at)
                for key, one in sorted(waiting.items(), key=lambda item: item[1].at)
                if one.player in names
            ],
            backup_at=await asyncio.to_thread(backups.newest) if (backups := self._storage.backups) else None,
        )

    async def log(self, cursor: str | None) -> frames.AdminLog:
        entries = await self._club.log_before(cursor, LOG_PAGE + 1)
        players = {player for _, entry in entries for player in (entry.admin, entry.member) if player}
        names = await self._storage.players.names(players, banned_too=True)
        rows = [
            frames.AdminLogRow(
                stamp_of(entry_id), entry.action, *(one and names.get(one, "") for one in (entry.admin, entry.member))
            )
            for entry_id, entry in entries[:LOG_PAGE]
        ]
        return frames.AdminLog(rows, entries[LOG_PAGE - 1][0].decode() if len(entries) > LOG_PAGE else None)

    async def rename(self, admin: str, player_id: str, name: str) -> None:
        if (await self._profile(player_id)).name != name:
            await self._members.require_free(player_id, name)
            await self._club.log(LogEntry("rename", admin, player_id))
            await self._storage.players.set_name(player_id, name)
        for table_id in await self._tables.open_tables(player_id):
            async with self._tables.visit(table_id) as room:
                await self._tables.show_name(room, player_id, name)

    async def ban(self, admin: str, player_id: str, on: bool) -> None:
        if bool((await self._other(admin, player_id)).banned_at) != on:
            await self._club.log(LogEntry("ban" if on else "unban", admin, player_id))
            if on:
                await self._club.revoke_invitations()
        await (bans.ban(self._storage, self._tables, player_id) if on else bans.unban(self._storage, player_id))

    async def appoint(self, admin: str, player_id: str, on: bool) -> None:
        if (await self._other(admin, player_id)).banned_at and on:
            raise Refused(Code.NOT_ALLOWED, "that member is banned: let them in again first")
        if await self._club.set_admin(player_id, on):
            await self._club.log(LogEntry("appoint" if on else "dismiss", admin, player_id))

    async def change(self, admin: str, wish: cmd.ChangeClub) -> None:
        rules = None if wish.rules is None else encode_rules(rules_of(wish.rules))
        changes: list[tuple[str, object, cmd.AdminAction]] = [
            ("notice", wish.notice, "notice"),
            ("rules", rules, "rules"),
            ("league_hidden", wish.league_hidden, "hide_league" if wish.league_hidden else "show_league"),
        ]
        about = await self._club.read()
        for field, value, action in changes:
            if value is not None and value != getattr(about, field):
                await self._club.change(**{field: value})
                await self._club.log(LogEntry(action, admin))

    async def start_season(self, admin: str, name: str) -> None:
        *earlier, present = await self._club.seasons()
        if look_of(name) == look_of(present.name):
            return
        if any(look_of(name) == look_of(season.name) for season in earlier):
            raise Refused(Code.NOT_ALLOWED, "an earlier season has that name: choose another", cause="name_taken")
        if present.number >= MOST_SEASONS:
            raise Refused(Code.NOT_ALLOWED, f"the club has had {MOST_SEASONS} seasons, which is the most")
        await self._club.start_season(name)
        await self._club.log(LogEntry("season", admin))

    async def _other(self, admin: str, player_id: str) -> PlayerProfile:
        """So that a club cannot lose its last admin."""
        if player_id == admin:
            raise Refused(Code.NOT_ALLOWED, "only another admin can do that to you")
        return await self._profile(player_id)

    async def _profile(self, player_id: str) -> PlayerProfile:
        if profile := await self._storage.players.profile(player_id):
            return profile
        raise Refused(Code.NOT_FOUND, "no member has that id")
