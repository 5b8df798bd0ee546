"""A bot that stays on a server, and plays the ladder, a tournament or challenges."""

import asyncio
import logging
import math
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict

from continental_bots import Bot, BotFailure, Policy, specs
from continental_bots.drivers import Driver
from continental_client.challenges import Challenges, ChallengeTable
from continental_client.client import Client
from continental_client.copies import Copies
from continental_client.playing import LateAnswer, play, warn_of
from continental_client.requests import Pushed
from continental_client.table import Table
from continental_protocol.challenge_limits import objection
from continental_protocol.errors import Code, Refused
from continental_protocol.frames import Challenged, Forfeited, KeptApart, Matched, MatchRow, Welcome

LOOK_SECONDS = 2
# Longer than any seek waits. After it the bot checks in again, in case a failover has lost its match.
SEEK_SECONDS = 20
MIND_SECONDS = 0.1
# A bot that is stopping waits this long for an idle game to go on.
LAST_IDLE_SECONDS = 10
MOST_HANGS = 3  # in a row

log = logging.getLogger("continental_client")


class OnlineBot:
    """Keeps a bot at up to `tables` tables. The client must have registered a bot's handle. Call `run` once.

    With `ladder` it plays rated games, at most `games`. With `tournament`, a link or id, it enters that and plays it.
    `on_game` is awaited after each game, with the table and what it was for. `on_late` is as in `play`.
    """

    def __init__(
        self,
        client: Client,
        bot: Policy | type[Bot] | specs.Spec | str,
        *,
        tables: int = 4,
        ladder: bool = False,
        games: int | None = None,
        tournament: str | None = None,
        challenges: Challenges | None = None,
        on_game: Callable[[Table, MatchRow], Awaitable[object]] | None = None,
        on_late: Callable[[LateAnswer], object] = warn_of,
    ) -> None:
        self._client, self._copies, self._on_game = client, Copies(bot), on_game
        self._tables, self._tournament, self._challenges = tables, tournament, challenges
        self._on_late = on_late
        self._rated_to_play = (math.inf if games is None else games) if ladder else 0
        self._playing: dict[str, MatchRow] = {}
        self._challenged: dict[str, ChallengeTable] = {}
        self._finished = deque[str](maxlen=1000)
        self._invitations: list[MatchRow] = []
        self._waits: set[asyncio.Timeout] = set()
        self._changed = asyncio.Event()
        self._hangs = 0
        self._stopping = False
        self._failure: Exception | None = None
        self._checked_in = self._may_be_seeking = self._was_kept_apart = False
        self._sought_at: float | None = None
        self._offered: int | None = None

    @property
    def playing(self) -> int:
        """At how many tables it is."""
        return len(self._playing)

    def sit_at(self, table_id: str) -> None:
        """Has it play at this table too."""
        self._invitations.append(MatchRow(table_id))
        self._changed.set()

    def stop(self) -> None:
        """It takes no new game, and `run` returns when those that have started are over."""
        self._stopping = True
        for limit in self._waits:
            if not limit.expired():
                limit.reschedule(0)
        self._changed.set()

    async def run(self) -> None:
        """First takes back any seats that the player holds. Returns when there is nothing more to play.

        If the bot fails, a house bot takes that seat, the other games are finished, and `BotFailure` is raised.
        Cancelling it gives up no seat, so that a new run can take them back.
        """
        client = self._client
        try:
            await self._copies.keep_one_ready()
            with client.pushed(Matched, Challenged, Forfeited, KeptApart, Welcome) as news:
                if self._tournament:
                    await client.enter_tournament(self._tournament)
                held = [MatchRow(game.table) async for game in client.all_games(unfinished=True)]
                self._invitations += held
                async with asyncio.TaskGroup() as self._games:
                    listening = self._games.create_task(self._listen(news))
                    await self._keep_busy()
                    listening.cancel()
        except ExceptionGroup as group:  # the other tasks' errors follow from the first
            raise group.exceptions[0] from None
        finally:
            await self._copies.close()
        if self._failure:
            raise self._failure

    async def _listen(self, news: Pushed) -> None:
        async for frame in news:
            if isinstance(frame, Matched):
                if frame.ladder and frame.table not in self._playing:
                    self._sought_at = None
                self._take(MatchRow(frame.table, frame.ladder, frame.tournament))
            elif isinstance(frame, Challenged):
                if self._room_for_challenges:
                    self._take(MatchRow(frame.table), frame.bots)
            elif isinstance(frame, Forfeited):
                if frame.reason == "absent":
                    log.warning("forfeited the game at table %s by not sitting down in time", frame.table)
            elif isinstance(frame, KeptApart):
                if not self._was_kept_apart:
                    log.info(
                        "others seek from this network address, which gets %s of a rated table's seats", frame.seats
                    )
                self._was_kept_apart = True
            else:  # the server has forgotten all about the old connection
                self._checked_in, self._sought_at, self._offered = False, None, None
            self._changed.set()

    async def _keep_busy(self) -> None:
        while True:
            self._changed.clear()
            try:
                with suppress(TimeoutError):  # a server that is away must not keep the bot from stopping
                    async with self._until_stopped(LOOK_SECONDS if self._stopping else None):
                        await self._tell_server()
            except (Refused, BotFailure) as failure:
                self._fail(failure)
            wants_more = self._challenges or self._tournament or self._rated_to_play > 0
            if not self._playing and (self._stopping or not wants_more):
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), LOOK_SECONDS)

    async def _tell_server(self) -> None:
        client = self._client
        if self._sought_at is not None and time.monotonic() - self._sought_at > SEEK_SECONDS:
            self._checked_in, self._sought_at = False, None
        if not self._checked_in:
            self._checked_in = True
            self._invitations[:0] = (await client.check_in()).matches
        while self._invitations:
            self._take(self._invitations.pop(0))
        if self._room and (self._challenges or self._wants_rated):
            await self._copies.keep_one_ready()
        if self._wants_rated and self._sought_at is None:
            self._sought_at, self._may_be_seeking = time.monotonic(), True
            await client.seek("bots")
        elif not self._wants_rated and self._may_be_seeking:
            self._sought_at, self._may_be_seeking = None, False
            await client.cancel_seek()
        if self._challenges and self._offered != (room := self._room_for_challenges):
            self._offered, limits = room, asdict(self._challenges)
            del limits["start_seconds"], limits["game_seconds"]
            await client.accept_challenges(room, **limits)
        if self._tournament and len(self._playing) == len(self._idle) and not self._stopping:
            row = await client.tournament(self._tournament)
            if row.status == "finished" or not row.entered:
                self._tournament = None

    @property
    def _room(self) -> int:
        return 0 if self._stopping else max(0, self._tables - len(self._playing) + len(self._idle))

    @property
    def _idle(self) -> list[ChallengeTable]:
        return [one for one in self._challenged.values() if one.idle]

    @property
    def _room_for_challenges(self) -> int:
        """They leave one table free for the ladder, as it does for them."""
        rated = any(match.ladder for match in self._playing.values())
        kept = self._rated_to_play > 0 and self._tables > 1 and not rated
        return max(0, self._room - kept) if self._challenges else 0

    @property
    def _wants_rated(self) -> bool:
        """With challenges too, the ladder leaves one table free for them."""
        rated, kept = sum(bool(match.ladder) for match in self._playing.values()), self._challenges and self._tables > 1
        return self._room > 0 and rated < min(self._rated_to_play, self._tables - bool(kept))

    def _take(self, match: MatchRow, online_bots: Sequence[str] = ()) -> None:
        """A rated match is played even if it is one too many, since the others would wait for the bot."""
        if match.table not in self._playing and (not self._stopping or (match.ladder and self._playing)):
            self._playing[match.table] = match
            self._games.create_task(self._play(match, online_bots))

    async def _play(self, match: MatchRow, online_bots: Sequence[str]) -> None:
        try:
            if (table := await self._play_out(match, online_bots)) and table.id not in self._finished:
                self._finished.append(table.id)
                self._rated_to_play -= bool(match.ladder)
                if self._on_game:
                    await self._on_game(table, match)
        except BotFailure as failure:
            self._fail(failure)
        except Refused as refusal:
            if refusal.code not in (Code.NO_SUCH_TABLE, Code.TABLE_FULL, Code.NOT_ALLOWED):
                self._fail(refusal)
            log.info("cannot play at table %s: %s", match.table, refusal)
        del self._playing[match.table]
        self._changed.set()

    async def _play_out(self, match: MatchRow, online_bots: Sequence[str]) -> Table | None:
        async with self._copies.lent() as driver:
            table = await self._client.join(match.table)
            if match.ladder or match.tournament:
                await self._play_to_end(table, driver)
                return table
            limits = self._challenges or Challenges(min_turn_ms=0)
            challenge = ChallengeTable(table, online_bots)
            with suppress(TimeoutError):
                async with self._while_wanted(challenge, limits.start_seconds):
                    started, view = await self._starts_within(table, limits.start_seconds), table.view
                    # The host may have changed the table since the challenge.
                    if started and not objection(limits.presets, limits.min_turn_ms, view.rules, view.timing):
                        async with asyncio.timeout(limits.game_seconds):
                            await self._play_to_end(table, driver, challenge.touch)
                        return table
            log.info("leaving table %s, which is deserted, outside the bot's limits, or has kept it too long", table.id)
            await table.leave()
            return None

    @asynccontextmanager
    async def _while_wanted(self, challenge: ChallengeTable, idle_seconds: float) -> AsyncIterator[None]:
        """Raises `TimeoutError` when the table is deserted, has been idle too long, or is one idle table too many."""
        table = challenge.table

        async def mind() -> None:
            while True:
                await asyncio.sleep(MIND_SECONDS)
                was_idle = challenge.idle
                challenge.look()
                if challenge.idle != was_idle:
                    self._changed.set()
                patience = min(idle_seconds, LAST_IDLE_SECONDS) if self._stopping else idle_seconds
                surplus = sorted(self._idle, key=lambda one: -one.active_at)[self._tables :]
                unwanted = (
                    challenge.deserted or challenge in surplus or time.monotonic() - challenge.active_at > patience
                )
                if unwanted and table.view.status != "finished":
                    return limit.reschedule(0)

        async with asyncio.timeout(None) as limit:
            self._challenged[table.id] = challenge
            minding = asyncio.create_task(mind())
            try:
                yield
            finally:
                minding.cancel()
                del self._challenged[table.id]

    async def _play_to_end(self, table: Table, driver: Driver, on_frame: Callable[..., None] | None = None) -> None:
        """A bot that is still thinking at the end may only have been slow, as on a busy machine."""
        try:
            await play(table, driver, on_frame, self._on_late)
        except BotFailure as failure:
            self._hangs += 1
            if table.view.status != "finished" or self._hangs >= MOST_HANGS:
                raise
            log.warning("at table %s the bot %s", table.id, failure)
        else:
            self._hangs = 0

    async def _starts_within(self, table: Table, seconds: float) -> bool:
        """False if the bot loses its seat first."""
        async with self._until_stopped(0 if self._stopping else seconds):
            while table.seat is not None and table.view.status == "waiting":
                await anext(table)
        return table.seat is not None

    @asynccontextmanager
    async def _until_stopped(self, seconds: float | None) -> AsyncIterator[None]:
        """Raises `TimeoutError` after that time, or when `stop` is called."""
        async with asyncio.timeout(seconds) as limit:
            self._waits.add(limit)
            try:
                yield
            finally:
                self._waits.remove(limit)

    def _fail(self, failure: Exception) -> None:
        if not self._failure and self._playing:
            log.warning("finishing the games in play, after a failure: %s", str(failure).partition("\n")[0])
        self._failure = self._failure or failure
        self.stop()
