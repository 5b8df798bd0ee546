"""Handles, rated games, challenges and tournaments."""

from collections.abc import Mapping
from typing import Any

from continental_client.address import Address
from continental_client.pages import LeaguePages
from continental_client.requests import Requester, checked
from continental_protocol import commands as cmd
from continental_protocol import frames


class LeagueRequests(Requester):
    """The part of `Client` that takes part in the league. To keep a bot in it, use an `OnlineBot`.

    Where a method takes a tournament, its id and its link both do.
    """

    @property
    def pages(self) -> LeaguePages:
        """The ladders, profiles and standings of this server."""
        welcome = self._connection.welcome
        return LeaguePages(self._connection.address.server, welcome.token if welcome.club else None)

    async def register(self, handle: str, *, bot: bool = False, version: str | None = None) -> None:
        """Safe to repeat. Raises `Refused` with `handle_taken` if it is another's, or looks like theirs.

        `version` names a bot's code from now on, and each version is rated by itself.
        """
        await self._ask(checked(cmd.Register, handle=handle, bot=bot, version=version), frames.Ok)

    async def check_in(self) -> frames.CheckedIn:
        """The player's handle, and the ladder and tournament tables where they are expected."""
        return await self._ask(cmd.CheckIn(), frames.CheckedIn)

    async def seek(self, ladder: cmd.Ladder) -> None:
        """Asks for one rated game, which a pushed `Matched` announces. A lost connection ends the seek."""
        await self._ask(checked(cmd.Seek, ladder=ladder), frames.Ok)

    async def cancel_seek(self) -> None:
        await self._ask(cmd.CancelSeek(), frames.Ok)

    async def find_rated_game(self, ladder: cmd.Ladder) -> str:
        """Seeks, through any lost connections, and gives the id of the table to `join`."""
        with self.pushed(frames.Matched, frames.Welcome) as news:
            known = {match.table for match in (await self.check_in()).matches}
            while True:
                await self.seek(ladder)
                async for frame in news:
                    found = [frame] if isinstance(frame, frames.Matched) else (await self.check_in()).matches
                    if table := next((m.table for m in found if m.ladder and m.table not in known), None):
                        await self.cancel_seek()
                        return table
                    if isinstance(frame, frames.Welcome):
                        break

    async def accept_challenges(self, tables: int, **limits: object) -> None:
        """Lists the bot as online, with room at so many tables, until the connection is lost."""
        await self._ask(checked(cmd.AcceptChallenges, tables=tables, **{"any_rules": True} | limits), frames.Ok)

    async def challenge(self, table: str, handle: str) -> None:
        """Returns when the online bot with that handle has sat down at the table."""
        await self._ask(checked(cmd.Challenge, table=Address.of_table(table).table, handle=handle), frames.Ok)

    async def create_tournament(
        self, name: str, *, rounds: int, rules: Mapping[str, Any] | None = None, level: cmd.Level | None = None
    ) -> str:
        """The new tournament's id. This player is its organiser, and has not entered it."""
        command = checked(cmd.CreateTournament, name=name, rounds=rounds, rules=rules, level=level)
        return (await self._ask(command, frames.TournamentCreated, repeatable=False)).tournament

    def link_to(self, page: str, name: str) -> str:
        """The link for others to a `tournament`, a `player` or a `ladder`."""
        connection = self._connection
        return connection.address.for_others(connection.welcome.public_url).link_to(page, name)

    async def enter_tournament(self, tournament: str) -> None:
        await self._ask(cmd.EnterTournament(_id(tournament), any_rules=True), frames.Ok)

    async def leave_tournament(self, tournament: str) -> None:
        await self._ask(cmd.LeaveTournament(_id(tournament)), frames.Ok)

    async def start_tournament(self, tournament: str) -> None:
        await self._ask(cmd.StartTournament(_id(tournament)), frames.Ok)

    async def remove_entrant(self, tournament: str, handle: str) -> None:
        await self._ask(checked(cmd.RemoveEntrant, tournament=_id(tournament), handle=handle), frames.Ok)

    async def resume_tournament(self, tournament: str) -> None:
        await self._ask(cmd.ResumeTournament(_id(tournament)), frames.Ok)

    async def end_tournament(self, tournament: str) -> None:
        await self._ask(cmd.EndTournament(_id(tournament)), frames.Ok)

    async def tournament(self, tournament: str) -> frames.TournamentRow:
        """How far it has come, and this player's part in it."""
        return (await self._ask(cmd.ListTournaments(_id(tournament)), frames.Tournaments)).tournaments[0]

    async def list_tournaments(self) -> list[frames.TournamentRow]:
        """The newest that the player has made or entered."""
        return (await self._ask(cmd.ListTournaments(), frames.Tournaments)).tournaments


def _id(tournament: str) -> str:
    return Address.of_tournament(tournament).tournament
