"""Tells each seat why it did not get a discard, also when its claim comes after the card has gone."""

from msgspec import Struct
from msgspec.structs import replace

from continental_protocol import events as ev
from continental_protocol.claims import LossReason, LostClaim
from continental_protocol.errors import Code, Refused
from continental_rules.ruleset import RuleSet
from continental_rules.window import Bar, Window
from continental_table.seats import Seat
from continental_table.units import PromptId, Timestamp

# Between fast bots, a person's tap can be several windows late.
WINDOWS_KEPT = 8

_WHY: dict[LossReason, str] = {
    "taken_in_turn": "the player in turn has first right",
    "earlier_claim": "another claim came first",
    "seat_order": "a nearer seat claimed",
    "time_up": "the May I window had closed when your answer arrived",
}


class LostClaims(Struct):
    """A table's latest May I windows. Nothing here decides a game, so no log or record holds it."""

    prompt: PromptId = 0  # that of every `may_i` prompt of the newest window
    unanswered: list[LostClaim] = []  # settled windows for which a claim may still be on its way, oldest first

    def open(
        self, prompt: PromptId, window: Window, bars: dict[int, Bar], seats: list[Seat], prompted: list[int]
    ) -> None:
        """A window has opened. Each seat that is barred, and does not know why yet, is added to `prompted`."""
        self.prompt = prompt
        for number in window.passed:  # by an automatic pass, so its old prompt would stand
            if (seat := seats[number]).barred or seat.lost:
                seat.prompt_id, seat.barred, seat.lost = prompt, None, None
                prompted.append(number)
        for number, bar in bars.items():
            if (seat := seats[number]).barred != bar:
                seat.prompt_id, seat.barred, seat.lost = prompt, bar, None
                if number not in prompted:
                    prompted.append(number)

    def settle(
        self,
        window: Window,
        events: list[ev.Event],
        at: Timestamp,
        rules: RuleSet,
        seats: list[Seat],
        prompted: list[int],
    ) -> None:
        """The window's card has moved, or stays. If it moved, each seat that had not passed is added to `prompted`."""
        if len(window.passed) == len(window.eligible):
            return
        taker, reason = _fate(events, rules)
        outranked = missed = LostClaim(self.prompt, window.card, reason, taker)
        if len(window.passed) + len(window.claims) < len(window.eligible):
            if at >= window.closes_at:
                missed = replace(missed, reason="time_up")
            self.unanswered.append(missed)
            del self.unanswered[:-WINDOWS_KEPT]
        for number in window.eligible:
            if taker not in (None, number) and number not in window.passed:
                seats[number].lost = outranked if number in window.claims else missed
                if number not in prompted:
                    prompted.append(number)

    def find(self, prompt: PromptId, window: Window | None, at: Timestamp) -> LostClaim | None:
        """What to tell a seat whose claim for that prompt arrives now, if it is too late for the card."""
        if window and prompt == self.prompt:
            return LostClaim(prompt, window.card, "time_up") if at >= window.closes_at else None
        return next((lost for lost in self.unanswered if lost.prompt == prompt), None)


def too_late(lost: LostClaim, seats: list[Seat]) -> Refused:
    fate = "" if lost.to is None else f"{lost.card} went to {seats[lost.to].name}: "
    return Refused(Code.TOO_LATE, fate + _WHY[lost.reason], lost=lost)


def _fate(events: list[ev.Event], rules: RuleSet) -> tuple[int | None, LossReason]:
    for event in events:
        if type(event) is ev.MayIGranted:
            return event.seat, "seat_order" if rules.may_i == "seat_order" else "earlier_claim"
        if type(event) is ev.Drew and event.source == "discard":
            return event.seat, "taken_in_turn"
    return None, "time_up"
