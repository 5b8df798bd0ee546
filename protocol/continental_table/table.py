"""The fold: `Table.apply` takes one stamped entry of the log and gives the step that it makes."""

from msgspec import Struct
from msgspec.structs import replace

from continental_protocol import commands as cmd
from continental_protocol import events as ev
from continental_protocol.commands import SeatNumber
from continental_protocol.errors import Code, Refused
from continental_protocol.frames import PromptKind
from continental_protocol.result import GameOutcome
from continental_protocol.view import marked
from continental_rules.cut import cut_for_dealer
from continental_rules.game import Game
from continental_rules.refusals import IllegalMove, Reason
from continental_rules.shuffle import Shuffler, shuffle_key
from continental_rules.window import Window
from continental_table import asking, seating
from continental_table import entries as log
from continental_table.lost_claims import too_late
from continental_table.seats import Seat
from continental_table.state import TableState
from continental_table.units import StepNumber, Timestamp

# A deadline that nobody enforced for this long fell in an outage, and costs nobody a turn.
OUTAGE_MS = 2_000
TIMEOUTS_UNTIL_AWAY = 2
# After an outage, players have this long to reconnect before the moves that are made for them are counted.
EXCUSED_MS = 60_000

_ANSWERS: dict[type[cmd.MoveCommand], PromptKind] = {
    cmd.Draw: "draw",
    cmd.MayI: "may_i",
    cmd.Pass: "may_i",
    cmd.LayDown: "play",
    cmd.LayOff: "play",
    cmd.Swap: "play",
    cmd.Discard: "play",
}
_NEW_RULES, _NEW_OWNER = {ev.TableChanged}, {ev.PlayerJoined, ev.PlayerRemoved}
_EXPECTED = {
    "draw": "draw from the stock or the discard pile first",
    "may_i": "it is not your turn: send `may_i` or `pass`",
    "play": "you have drawn: lay down, lay off or discard",
}


class Duplicate(Exception):
    """The seat's latest accepted move came again. Answer it as a success: nothing has changed."""


class Step(Struct, frozen=True, gc=False):
    """What one entry did to a table. `events` hide nothing. `prompted` are the seats whose prompt is to be sent.

    `deadline` and `next_deal_at` are the table's `running_clocks` after it. A step that `needs_snapshot` changed the
    rules or the owner of a hand, which a mirror that skips unknown events cannot follow.
    """

    seq: StepNumber
    at: Timestamp
    events: list[ev.AnyEvent]
    prompted: list[SeatNumber]
    deadline: Timestamp | None = None
    next_deal_at: Timestamp | None = None
    needs_snapshot: bool = False
    result: GameOutcome | None = None


class Table(TableState):
    """A table's state, with the fold that moves it on.

    Change it only through `apply`, with the log's entries in order, and show it to viewers only through `hiding`.
    """

    def check_full(self) -> None:
        if not all(self.seats):
            raise Refused(Code.NOT_ALLOWED, "a seat is free: add a bot, or change the rules", cause="seats_free")

    def check_auto_pass(self, deal: int) -> Game:
        if not self.game or not self.game.in_play or self.game.deal.number != deal:
            raise Refused(Code.TOO_LATE, "that deal is not being played", cause="not_in_play")
        if self.paused_by is not None or self.awaited:
            raise self._halted()
        return self.game

    def check(self, seat: SeatNumber, move: cmd.Move) -> None:
        """Raises what `apply` would raise for a player's move now, to keep junk out of the log."""
        game = self._check_prompt(seat, move, self.at)
        try:
            match move:
                case cmd.Pass():  # the commonest move, and always legal
                    pass
                case cmd.Draw():
                    if move.source == "discard":
                        game.deal.check_take(game.rules)
                case cmd.Discard():
                    game.deal.check_discard(move.card, game.rules)
                case cmd.LayOff():
                    game.deal.check_lay_off(move.meld, move.card, move.end, game.rules)
                case cmd.LayDown():
                    game.deal.check_lay_down(move.melds, game.rules)
                case cmd.Swap():
                    game.deal.check_swap(move.meld, move.card, game.rules)
        except IllegalMove as refusal:
            raise Refused(Code.ILLEGAL_MOVE, refusal.message, refusal.reason) from None

    def apply(self, entry: log.AnyEntry, at: Timestamp) -> Step | None:
        """Gives None for an entry with nothing to do. `Refused` and `Duplicate` also leave all unchanged."""
        at = max(at, self.at)
        events: list[ev.Event] = []
        mover, window = None, self.game.deal.window if self.game else None
        match entry:
            case log.Moved():
                mover = entry.seat
                self._move(mover, entry.move, at, events)
                seat = self.players[mover]
                seat.last_move = entry.move
                if seat.prompt_kind != "may_i":
                    seat.answered += 1
            case log.BotMoved() if self.game and self.players[entry.seat].automatic:
                mover = entry.seat
                self._move(mover, entry.move, at, events)
                self._count_covered(self.players[mover], at)
            case log.Tick() if (due := self.tick_due()) is not None and at >= due:
                if self.status == "playing" and at > due + OUTAGE_MS:
                    return self._restart_clocks(at)
                self._tick(at, events)
            case log.Overdue() if (due := self.timeout_due()) is not None and at >= due:
                if at > due + OUTAGE_MS:
                    return self._restart_clocks(at)
                mover = entry.seat
                self._time_out(mover, entry.move, at, events)
            case log.Restart() if self.status in ("playing", "between_deals") and self.paused_by is None:
                return self._restart_clocks(at)
            case log.Interrupted() if self.status in ("playing", "between_deals") and self.paused_by is None:
                self.awaited = sorted({*self.awaited, *entry.cut_off} - {*entry.back})
                if entry.cut_off:  # a return alone gives the others no more time
                    self.awaited_since = at
                return self._restart_clocks(at, excusing=False)
            case log.Started() if not self.game:
                self._start_game(at + self.setup.timing.window_ms, events)
            case log.AutoPassed():
                self._set_auto_pass(entry, at, events)
            case log.Paused() if self.paused_by is None:
                self._pause(entry.seat, events)
            case log.Resumed() if self.paused_by is not None:
                self.paused_by = None
                return self._restart_clocks(at, ev.GameResumed(entry.seat))
            case log.EndedEarly():
                self._end_early(events)
                window = None  # nobody lost its card
            case _ if isinstance(entry, log.SeatingEntry):
                seating.apply(self, entry, events)
        if not events:
            return None
        if self.game and (opened := self.game.deal.window) and opened is not window:
            asking.pass_automatically(self, self.game, opened, events)
        if self.setup.hosted and self.status != "finished":
            seating.appoint_host(self, events)
        return self._step(at, events, asking.update_prompts(self, at, mover, window, events))

    def _step(self, at: Timestamp, events: list[ev.Event], prompted: list[SeatNumber]) -> Step:
        self.seq += 1
        self.at = at
        deadline, next_deal_at = self.running_clocks()
        needs_snapshot = type(events[0]) in (_NEW_OWNER if self.game else _NEW_RULES)
        return Step(self.seq, at, events, prompted, deadline, next_deal_at, needs_snapshot, self.result)  # type: ignore[arg-type]

    # Moves.

    def _check_prompt(self, number: SeatNumber, move: cmd.Move, at: Timestamp) -> Game:
        seat, game = self.seats[number], self.game
        if not seat or not game:
            raise Refused(Code.TOO_LATE, "no prompt is open: the game has not started")
        if move.prompt != seat.prompt_id or seat.prompt_kind == "wait":
            if move == seat.last_move:
                raise Duplicate
            raise self._too_late(move, game.deal.window, at)
        if self.paused_by is not None or self.awaited:
            raise self._halted()
        if _ANSWERS[type(move)] != seat.prompt_kind:
            raise Refused(Code.ILLEGAL_MOVE, _EXPECTED[seat.prompt_kind], Reason.WRONG_MOVE)
        if seat.prompt_kind == "may_i" and game.deal.window and at >= game.deal.window.closes_at:
            raise self._too_late(move, game.deal.window, at)
        return game

    def _too_late(self, move: cmd.Move, window: Window | None, at: Timestamp) -> Refused:
        if _ANSWERS[type(move)] == "may_i" and (lost := self.lost_claims.find(move.prompt, window, at)):
            return too_late(lost, self.players)
        return Refused(Code.TOO_LATE, f"prompt {move.prompt} is not open: answer your newest prompt")

    def _move(self, seat: SeatNumber, move: cmd.Move, at: Timestamp, events: list[ev.Event]) -> None:
        game = self._check_prompt(seat, move, at)
        window = game.deal.window
        try:
            match move:
                case cmd.Pass() if window:
                    game.pass_(window, seat, events)
                case cmd.Draw() if window:
                    (game.decline if move.source == "stock" else game.take_discard)(window, events)
                case cmd.Discard():
                    game.discard(move.card, at + self.setup.timing.window_ms, events)
                    if not game.ended:
                        self._end_turn(self.players[seat])
                case cmd.MayI() if window:
                    game.claim(window, seat, events)
                case cmd.LayOff():
                    game.lay_off(move.meld, move.card, move.end, events)
                case cmd.LayDown():
                    game.lay_down(move.melds, events)
                case cmd.Swap():
                    game.swap(move.meld, move.card, events)
        except IllegalMove as refusal:
            raise Refused(Code.ILLEGAL_MOVE, refusal.message, refusal.reason) from None
        if game.ended:
            self._end_deal(game, at, events)

    def _set_auto_pass(self, entry: log.AutoPassed, at: Timestamp, events: list[ev.Event]) -> None:
        game, number = self.check_auto_pass(entry.deal), entry.seat
        if entry.on == (number in self.auto_passing):
            return
        self.auto_passing = marked(self.auto_passing, number, entry.on)
        events.append(ev.AutoPassSet(number, entry.on))
        window = game.deal.window
        if entry.on and window and number in window.undecided and at < window.closes_at:
            self._move(number, cmd.Pass(self.id, self.players[number].prompt_id), at, events)

    def _count_covered(self, seat: Seat, at: Timestamp) -> None:
        if seat.player is not None and seat.prompt_kind != "may_i":
            if at < self.excused_until or seat.lost_to_outage:
                seat.excused += 1
            else:
                seat.covered += 1

    def _end_turn(self, seat: Seat) -> None:
        if not self.turn_timed_out:
            seat.turns_timed_out = 0
        self.turn_timed_out = False

    def _end_deal(self, game: Game, at: Timestamp, events: list[ev.Event]) -> None:
        self._end_turn(self.players[game.deal.turn])
        self.next_deal_at, self.auto_passing = at + self.setup.timing.pause_ms, []
        if game.winners:
            self._reveal_secret(events)

    def _end_early(self, events: list[ev.Event]) -> None:
        if not self.game:
            raise Refused(Code.NOT_ALLOWED, "the game has not started, so it cannot be ended")
        if not self.game.winners:
            self.game.end_early(events)
            self.paused_by, self.awaited = None, []
            self._reveal_secret(events)

    def _reveal_secret(self, events: list[ev.Event]) -> None:
        if not self.setup.practice:
            events[-1] = replace(events[-1], secret=self.setup.secret)

    # Clocks.

    def _tick(self, at: Timestamp, events: list[ev.Event]) -> None:
        game, closes_at = self.game, at + self.setup.timing.window_ms
        if not game:
            self._start_game(closes_at, events)
        elif game.deal.window:
            game.expire(game.deal.window, events)
            if game.ended:
                self._end_deal(game, at, events)
        else:
            game.next_deal(closes_at, events)
            for seat in self.players:
                seat.ready = False

    def _start_game(self, closes_at: Timestamp, events: list[ev.Event]) -> None:
        self.check_full()
        setup = self.setup
        shuffler = Shuffler(shuffle_key(setup.secret, self.contributions), setup.decks)
        cut = cut_for_dealer(setup.rules, shuffler) if setup.dealer is None else ev.DealerChosen(setup.dealer, [])
        events.append(cut)
        self.game = Game.begin(setup.rules, shuffler, cut.dealer, closes_at, events)

    def _time_out(self, number: SeatNumber, move: cmd.Move, at: Timestamp, events: list[ev.Event]) -> None:
        self.check(number, move)
        seat = self.players[number]
        seat.turns_timed_out += not self.turn_timed_out
        self.turn_timed_out = True
        events.append(ev.TimedOut(number))
        self._move(number, move, at, events)
        self._count_covered(seat, at)
        if seat.turns_timed_out >= TIMEOUTS_UNTIL_AWAY and self.status != "finished":
            seat.away = True
            events.append(ev.PlayerAway(number))

    def _pause(self, number: SeatNumber, events: list[ev.Event]) -> None:
        if self.status in ("waiting", "finished"):
            raise Refused(Code.NOT_ALLOWED, "only a game that is being played can be paused", cause="not_in_play")
        self.paused_by = number
        events.append(ev.GamePaused(number))

    def _restart_clocks(self, at: Timestamp, *first: ev.Event, excusing: bool = True) -> Step:
        """`excusing` is for a restart that does not say whom the outage cut off, and so must allow for everybody."""
        assert self.game
        timing, window, closes_at = self.setup.timing, self.game.deal.window, None
        if window and window.open:
            window.closes_at = closes_at = at + timing.window_ms
        self.deadline, self.next_deal_at = at + timing.turn_ms, at + timing.pause_ms
        if excusing:
            self.excused_until = at + EXCUSED_MS
        asked = [number for number, seat in enumerate(self.players) if seat.prompt_kind != "wait"]
        for number in asked:
            self.players[number].asked_at = at
        return self._step(at, [*first, ev.ClocksRestarted(closes_at)], asked)

    def _halted(self) -> Refused:
        """`too_late`, since the prompt is sent again when play resumes, and every client knows to wait for that."""
        if self.awaited:
            return Refused(Code.TOO_LATE, "the game waits for a player whom an outage cut off", cause="waiting")
        return Refused(Code.TOO_LATE, "the game is paused: any player can `resume` it", cause="paused")
