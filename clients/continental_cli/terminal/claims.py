"""Puts into words why the player did not get a discard, or may not ask for it, and catches a late claim."""

import time

from continental_cli.terminal import paint
from continental_cli.wording import own_words
from continental_client import Table
from continental_protocol.claims import LossReason, LostClaim
from continental_protocol.view import View
from continental_rules.cards import Card
from continental_rules.window import Bar

LATE_SECONDS, DOUBLE_TAP_SECONDS = 3, 0.3

_LOSSES: dict[LossReason, str] = {
    "taken_in_turn": ": the player in turn has first right",
    "earlier_claim": ", who asked first",
    "seat_order": ", who comes before you in seat order",
    "time_up": ": the time to ask was up",
}
_BARS: dict[Bar, str] = {
    "may_i_off": "this table plays without May I",
    "no_penalty_card": "nobody may claim, because no penalty could be drawn",
    "claim_limit": "you have had all the claims that this table allows",
    "down": "at this table a player who is down may not claim",
    "own_discard": "you cannot claim your own discard",
}


def why_lost(lost: LostClaim, view: View) -> str:
    fate = "stays on the pile" if lost.to is None else f"went to {paint.name(view, lost.to)}"
    return f"{lost.card} {fate}{_LOSSES.get(lost.reason, '')}"


def why_no_claim(table: Table) -> str:
    """For a player who has no `may_i` prompt."""
    view, seat, prompt = table.view, table.seat, table.prompt
    window = view.window
    if view.rules.may_i == "off":
        return own_words(_BARS["may_i_off"], view.rules)
    if prompt and prompt.lost:
        return why_lost(prompt.lost, view)
    if seat in view.auto_passing:
        return "you pass for the rest of this deal: A has you asked again"
    if not window:
        return "no card is on offer now"
    if prompt and prompt.barred:
        return own_words(_BARS.get(prompt.barred, "you may not claim this card"), view.rules)
    if seat == view.turn:
        return "you have declined it" if window.declined else "it is your turn, so you need not ask: T takes it"
    if seat in window.passed and (place := view.seats[seat]) and place.useful_only:
        return "you have passed, perhaps because the card does not help: X has you asked about every discard"
    return "you have answered already" if seat in window.claims + window.passed else "the window has closed"


class OfferGuard:
    """Keeps a late M, which was meant for an offer that has gone, from claiming the next card."""

    def __init__(self) -> None:
        self._open: tuple[int, Card] | None = None  # the offer that the player has not answered
        self._answered = 0  # the id of the last prompt that they did
        self._missed: Card | None = None
        self._missed_at = 0.0
        self._warned_at: float | None = None

    def follow(self, table: Table) -> None:
        prompt, window = table.prompt, table.view.window
        offer = (prompt.id, window.card) if prompt and prompt.kind == "may_i" and window else None
        if offer and offer[0] == self._answered:
            offer = None
        if self._open and offer != self._open:
            self._missed, self._missed_at, self._warned_at = self._open[1], time.monotonic(), None
        self._open = offer

    def answered(self) -> None:
        self._answered = self._open[0] if self._open else self._answered
        self._open = self._missed = None

    def objection(self) -> str | None:
        """Why this press is not to claim the card on offer. A second one will, unless it is only a double tap."""
        now = time.monotonic()
        if not (self._open and self._missed) or now - self._missed_at > LATE_SECONDS:
            return None
        self._warned_at = self._warned_at or now
        if now - self._warned_at > DOUBLE_TAP_SECONDS:
            return None
        return f"{self._missed} is no longer on offer: press M again for {self._open[1]}"
