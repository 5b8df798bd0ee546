"""Puts into words why the player did not get a discard, or may not ask for it."""

from continental_cli.terminal import paint
from continental_client import Table
from continental_protocol.claims import LossReason, LostClaim
from continental_protocol.view import View
from continental_rules.window import Bar

_LOSSES: dict[LossReason, str] = {
    "taken_in_turn": ": the player in turn has first right",
    "earlier_claim": ", who asked first",
    "seat_order": ", who comes before you in seat order",
    "time_up": ": the time to ask was up",
}
_BARS: dict[Bar, str] = {
    "may_i_off": "this table plays without May I",
    "no_penalty_card": "nobody may claim, because no penalty could be drawn",
    "claim_limit": "you have had all the claims that this table allows in a deal",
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
        return _BARS["may_i_off"]
    if prompt and prompt.lost:
        return why_lost(prompt.lost, view)
    if not window:
        return "no card is on offer now"
    if prompt and prompt.barred:
        return _BARS.get(prompt.barred, "you may not claim this card")
    if seat == view.turn:
        return "you have declined it" if window.declined else "it is your turn, so you need not ask: T takes it"
    return "you have answered already" if seat in window.claims + window.passed else "the window has closed"
