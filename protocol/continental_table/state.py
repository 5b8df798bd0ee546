"""A table's state, and what can be read off it."""

from itertools import zip_longest
from typing import Self

from msgspec import Struct, field

from continental_protocol.commands import SeatNumber
from continental_protocol.result import GameOutcome
from continental_protocol.view import Status
from continental_rules.game import Game
from continental_rules.shuffle import commitment
from continental_table import entries as log
from continental_table.lost_claims import LostClaims
from continental_table.result import result_of
from continental_table.seats import KeptSeat, Seat, seat_of
from continental_table.units import PromptId, StepNumber, Timestamp


class TableState(Struct):
    """Seats, prompts and clocks around a game. The parts of the fold work on this, and `Table` puts them together."""

    id: str
    setup: log.Created
    at: Timestamp
    seats: list[Seat | None]
    seq: StepNumber = 0
    game: Game | None = None
    last_prompt_id: PromptId = 0
    deadline: Timestamp = 0  # of the active player's draw or play prompt
    next_deal_at: Timestamp = 0  # when the pause after a deal ends
    turn_timed_out: bool = False
    lost_claims: LostClaims = field(default_factory=LostClaims)
    excused_until: Timestamp = 0
    paused_by: SeatNumber | None = None
    awaited: list[SeatNumber] = []  # the seats that an outage cut off, for which a contest stands still
    awaited_since: Timestamp = 0
    auto_passing: list[SeatNumber] = []
    host: str | None = None  # a player's id
    host_seat: SeatNumber | None = None
    reserved: list[KeptSeat] = []
    offered: list[SeatNumber] = []
    removed: list[str] = []  # the ids of those who may not join again

    @classmethod
    def create(cls, table_id: str, setup: log.Created, at: Timestamp) -> Self:
        table = cls(table_id, setup, at, [None] * setup.rules.players, host=setup.creator if setup.hosted else None)
        for number, (player, name) in enumerate(zip_longest(setup.reserved, setup.reserved_names)):
            if player is not None:
                table.reserved.append(KeptSeat(number, player, name or ""))
        return table

    @property
    def status(self) -> Status:
        if not self.game:
            return "waiting"
        return "finished" if self.game.winners else "between_deals" if self.game.ended else "playing"

    @property
    def ended_early(self) -> bool:
        """Whether an operator ended the game, so that its result says little about its players."""
        return self.game is not None and self.game.ended_early

    @property
    def result(self) -> GameOutcome | None:
        game = self.game
        return result_of(self.setup, self.players, game) if game and (game.winners or self.setup.contest) else None

    @property
    def commitment(self) -> str | None:
        """A practice table has none: it would give a small seed away."""
        return None if self.setup.practice else commitment(self.setup.secret)

    @property
    def players(self) -> list[Seat]:
        """The seats, once the game has started and none is free."""
        return self.seats  # type: ignore[return-value]  # `cast` is a call, and every move comes here often

    @property
    def free_seats(self) -> list[SeatNumber]:
        """Those that nobody sits in, and that are kept for nobody."""
        kept = {kept.seat for kept in self.reserved}
        return [number for number, seat in enumerate(self.seats) if seat is None and number not in kept]

    @property
    def has_players(self) -> bool:
        """Whether anyone but house bots has a seat."""
        return any(seat and seat.player is not None for seat in self.seats)

    def held_seat(self, player: str) -> SeatNumber | None:
        """The player's seat. One who was removed in mid-game has none, though a seat still bears their name."""
        return None if player in self.removed else seat_of(self.seats, player)

    @property
    def contributions(self) -> list[str]:
        """What each seat adds to the shuffle. None do at a practice table: one seed gives the same cards to anyone."""
        return [] if self.setup.practice else [seat.entropy or "" for seat in self.players]

    def is_pause_after(self, deal: int) -> bool:
        return self.game is not None and self.status == "between_deals" and self.game.deal.number == deal

    @property
    def _all_ready(self) -> bool:
        """Whether somebody is ready for the next deal, and nobody who plays their own seat is not."""
        return {seat.ready for seat in self.players if not seat.automatic} == {True}

    def running_clocks(self) -> tuple[Timestamp | None, Timestamp | None]:
        """The turn's deadline and the pause's end, each while it is being waited for."""
        game = self.game
        if not game or game.winners or self.paused_by is not None or self.awaited:
            return None, None
        if game.ended:
            return None, self.next_deal_at
        window = game.deal.window
        return None if window and window.declined else self.deadline, None

    def tick_due(self) -> Timestamp | None:
        """When a `Tick` would next do something."""
        game = self.game
        if not game:
            return self.at if all(self.seats) and not self.setup.hosted else None
        if self.paused_by is not None or self.awaited:
            return None
        if game.ended:
            return None if game.winners else min(self.at, self.next_deal_at) if self._all_ready else self.next_deal_at
        window = game.deal.window
        return window.closes_at if window and window.open else None

    def timeout_due(self) -> Timestamp | None:
        """When the active player's prompt runs out. House bots need no such help."""
        if not self.game or self.game.ended or self.paused_by is not None or self.awaited:
            return None
        active = self.players[self.game.deal.turn]
        return None if active.prompt_kind == "wait" or active.automatic else self.deadline
