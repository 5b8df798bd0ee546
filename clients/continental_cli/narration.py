"""A game in plain English: lines for its events, and the score sheet."""

import unicodedata
from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from continental_cli.wording import own_words
from continental_protocol import events as ev
from continental_protocol.result import Forfeit, GameOutcome
from continental_protocol.view import View
from continental_rules.cards import JOKER, Card
from continental_rules.game import STALL_TURNS
from continental_rules.melds import Meld
from continental_rules.ruleset import RuleSet

_SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling of some scripts and emoji
_LEFT_TO_RIGHT = "\u200e"


def plain(text: str) -> str:
    """Somebody else's text, with nothing left in it that could steer a terminal, or reorder the rest of a line."""
    text = text.replace(_LEFT_TO_RIGHT, "")
    text = "".join(c if c.isprintable() or c in _JOINERS else " " if c.isspace() else "\ufffd" for c in text)
    is_right_to_left = not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in text)
    return f"{_LEFT_TO_RIGHT}{text}{_LEFT_TO_RIGHT}" if is_right_to_left else text


def card_name(card: Card) -> str:
    return "Joker" if card == JOKER else card[0].replace("T", "10") + _SUITS[card[1]]


def card_names(cards: Iterable[Card]) -> str:
    return " ".join(map(card_name, cards))


def why_forfeited(forfeit: Forfeit) -> str:
    """Words that follow "forfeits", with a space before them."""
    reasons = {
        "absent": " by not sitting down in time",
        "left": " by leaving",
        "timed_out": " by missing over a quarter of the moves",
    }
    return reasons.get(forfeit.reason or "", "")


class Narrator:
    """Give it every event of one table, in order, open or as one viewer gets them.

    The lines are plain text: print them without markup. With `passes` it also tells of every pass.
    """

    def __init__(self, view: View | None = None, *, passes: bool = False, rules: RuleSet | None = None) -> None:
        """Pass the snapshot's `view`, or only the `rules` if the events start from the first step."""
        self._rules = view.rules if view else rules
        self._passes = passes
        self._names: dict[int, str] = {}
        self._away: set[int] = set()
        self._melds: list[Meld] = []
        self._offered = "the card"
        self._claims: list[int] = []
        self._first_claim_at: int | None = None
        self._result = view.result if view else None
        if view:
            self._names = {number: plain(seat.name) for number, seat in enumerate(view.seats) if seat}
            self._away = {number for number, seat in enumerate(view.seats) if seat and seat.away}
            self._melds = view.melds[:]
            if view.window:
                self._offered, self._claims = card_name(view.window.card), view.window.claims[:]

    def earned(self, winners: Iterable[int]) -> list[int]:
        """The winners whose game no house bot finished. A result that is known overrules the cards' `winners`."""
        return [seat for seat in (self._result.winners if self._result else winners) if seat not in self._away]

    def note_result(self, result: GameOutcome | None) -> list[str]:
        """Call it with an update's `result` before its events. It gives the lines that are to follow theirs."""
        told, self._result = self._remarks(self._result), result
        return [line for line in self._remarks(result) if line not in told or (result and result.places)]

    def _remarks(self, result: GameOutcome | None) -> list[str]:
        if not result:
            return []
        lines = []
        for one in result.forfeits:
            unless = "" if result.places or one.reason == "absent" else ", unless they play on"
            lines.append(f"{self._forfeiter(one)} forfeits{why_forfeited(one)}{unless}.")
        return lines + [f"{self._name(seat)} is not rated: a bot played during an outage." for seat in result.unrated]

    def _forfeiter(self, forfeit: Forfeit) -> str:
        return f"The entrant of seat {forfeit.seat}" if forfeit.reason == "absent" else self._name(forfeit.seat)

    def lines(self, events: Iterable[ev.Event], at: int | None = None) -> list[str]:
        """With the step's time `at`, a later claim is told with how far behind the first it came."""
        return [line for event in events for line in self._tell(event, at)]

    def _tell(self, event: ev.Event, at: int | None) -> list[str]:
        who = self._name(getattr(event, "seat", 0))
        match event:
            case ev.TimedOut():
                return [f"{who} runs out of time."]
            case ev.ClocksRestarted():
                return ["The clocks are reset."]
            case ev.DealerChosen():
                cut = ", ".join(f"{self._name(draw.seat)} {card_name(draw.card)}" for draw in event.draws)
                return [f"{f'The cut: {cut}. ' if cut else ''}{self._name(event.dealer)} deals first."]
            case ev.DealStarted():
                return self._deal_started(event)
            case ev.WindowOpened():
                self._offered, self._claims, self._first_claim_at = card_name(event.card), [], None
            case ev.MayIClaimed():
                return [self._claimed(event, at)]
            case ev.Passed() if self._passes:
                return [f"{who} passes."]
            case ev.MayIGranted():
                rivals = [seat for seat in self._claims if seat != event.seat]
                ahead = f", ahead of {self._list(rivals)}" if rivals else ""
                why = " by seat order" if rivals and self._claims[0] != event.seat else ""
                return [f"{who} gets {card_name(event.card)}{ahead}{why}."]
            case ev.StockTurned():
                return [f"The stock is empty, and the discard pile becomes a new one of {_cards(event.stock)}."]
            case ev.Drew():
                return [self._drew(event)]
            case ev.LaidDown():
                self._melds += event.melds
                return [f"{who} lays down {' | '.join(card_names(meld.cards) for meld in event.melds)}."]
            case ev.LaidOff():
                meld = self._melds[event.meld] = self._melds[event.meld].extended(event.card, event.end)
                return [f"{who} lays off {card_name(event.card)}, making {card_names(meld.cards)}."]
            case ev.Swapped():
                meld = self._melds[event.meld] = self._melds[event.meld].replaced(event.place, event.card)
                swap = f"{card_name(event.card)} for {card_name(event.wild)}"
                return [f"{who} swaps {swap}, making {card_names(meld.cards)}."]
            case ev.Discarded():
                return [f"{who} discards {card_name(event.card)}."]
            case ev.DealEnded():
                return self._deal_ended(event)
            case ev.GameEnded():
                return [self._game_ended(event)]
        return self._tell_of_table(event, who)

    def _tell_of_table(self, event: ev.Event, who: str) -> list[str]:
        match event:
            case ev.PlayerJoined():
                before, who = self._names.get(event.seat), plain(event.name)
                self._names[event.seat] = who
                self._away.discard(event.seat)
                level = f" (house bot, {event.level})" if event.level else ""
                return [f"{who}{level} takes seat {event.seat}{f' over from {before}' if before else ''}."]
            case ev.PlayerLeft():
                self._names.pop(event.seat, None)
                return [f"{who} leaves the table."]
            case ev.PlayerAway():
                self._away.add(event.seat)
                return [f"{who} is away, and a house bot plays the seat."]
            case ev.PlayerBack():
                self._away.discard(event.seat)
                return [f"{who} is back."]
            case ev.PlayerRemoved():
                return [f"The host removes {who}."]
            case ev.PlayerRenamed():
                self._names[event.seat] = plain(event.name)
                return [f"{who} is now called {plain(event.name)}."]
            case ev.HostChanged() if event.seat is not None:
                return [f"{who} is the host."]
            case ev.TableChanged():
                names, self._rules = self._names, event.rules
                self._names = {new: names[old] for new, old in enumerate(event.seats) if old in names}
                return ["The host changes the table's settings."]
            case ev.SeatOffered():
                return [
                    f"The seat of {who} is {'on offer to the next who joins' if event.on else 'no longer on offer'}."
                ]
            case ev.ReservationEnded():
                return [f"Seat {event.seat} is no longer kept for anyone."]
            case ev.AutoPassSet():
                return [f"{who} passes for the rest of the deal." if event.on else f"{who} wants to be asked again."]
            case ev.UsefulOnlySet():
                return [f"{who} is asked {'only about discards that help' if event.on else 'about every discard'}."]
            case ev.HintsSet():
                return [f"The host {'allows' if event.on else 'no longer allows'} hints for {who}."]
            case ev.GamePaused():
                return [f"{who} pauses the game."]
            case ev.GameResumed():
                return [f"{who} ends the pause."]
        return []

    def _deal_started(self, event: ev.DealStarted) -> list[str]:
        self._melds = []
        lines = [
            f"Deal {event.deal}: {own_words(event.contract, self._rules)}. "
            f"{self._name(event.dealer)} deals and turns up {card_name(event.upcard)}."
        ]
        if event.hand:
            lines.append(f"  Your hand: {card_names(event.hand)}")
        return lines + [f"  {self._name(seat)}: {card_names(hand)}" for seat, hand in enumerate(event.hands or ())]

    def _claimed(self, event: ev.MayIClaimed, at: int | None) -> str:
        self._claims.append(event.seat)
        behind = ""
        if event.place == 1:
            self._first_claim_at = at
        elif at is not None and self._first_claim_at is not None:
            behind = f", {at - self._first_claim_at} ms after {self._name(self._claims[0])}"
        asks = own_words('asks "May I?" for', self._rules)
        return f"{self._name(event.seat)} {asks} {self._offered}: {_PLACES[event.place - 1]} to arrive{behind}."

    def _drew(self, event: ev.Drew) -> str:
        who, card = self._name(event.seat), event.card and card_name(event.card)
        if event.source == "discard":
            lost = f", so {self._list(self._claims)} cannot have it" if self._claims else ""
            return f"{who} takes {card} from the discard pile{lost}."
        if event.source == "penalty":
            return f"{who} draws {f'{card} as a penalty' if card else 'a penalty card'}."
        return f"{who} draws {f'{card} ' if card else ''}from the stock."

    def _deal_ended(self, event: ev.DealEnded) -> list[str]:
        if event.out is not None:
            how = f"{self._name(event.out)} goes out"
        elif event.reason == "stock_out":
            how = "The stock has run out"
        else:
            how = f"Nobody has drawn from the stock for {STALL_TURNS} turns"
        return [f"{how}, which ends deal {event.deal}."] + [
            f"  {self._name(seat)} scores {points} for {card_names(hand) or 'laying down and going out in one turn'}"
            for seat, (hand, points) in enumerate(zip(event.hands, event.points, strict=True))
            if hand or points
        ]

    def _game_ended(self, event: ev.GameEnded) -> str:
        winners = self._result.winners if self._result and not event.early else event.winners
        if not winners:
            return "Nobody wins."
        names = [
            f"the house bot in {self._name(seat)}'s seat" if seat in self._away else self._name(seat)
            for seat in winners
        ]
        wins = "wins" if len(names) == 1 else "share the win"
        result = f"{_joined(names)} {wins} with {event.totals[winners[0]]} points."
        if event.early and self._result and self._result.winners != event.winners:
            return "The server's operator has ended the game early, and it counts as a tie."
        if event.early:
            return f"The server's operator has ended the game early: {result}"
        return f"T{result[1:]}" if winners[0] in self._away else result

    def _name(self, seat: int) -> str:
        name = self._names.get(seat, f"Seat {seat}")
        return f"{name} (seat {seat})" if list(self._names.values()).count(name) > 1 else name

    def _list(self, seats: Sequence[int]) -> str:
        return _joined(map(self._name, seats))


def score_sheet(
    names: Sequence[str], rules: RuleSet, scores: Sequence[Sequence[int]], winners: Sequence[int] | None = None
) -> Table:
    """A row for each finished deal, and the totals, with a star by each winner's."""
    sheet = Table(title="Score sheet", box=box.SIMPLE, show_footer=True, collapse_padding=True)
    sheet.add_column("Deal", justify="right")
    sheet.add_column("Contract", footer="Total")
    for seat, name in enumerate(names):
        total = f"{'★ ' if seat in (winners or ()) else ''}{sum(points[seat] for points in scores)}"
        sheet.add_column(Text(plain(name)), footer=total, justify="right", overflow="fold")
    for deal, points in enumerate(scores, 1):
        sheet.add_row(str(deal), own_words(rules.contract(deal), rules), *map(str, points))
    return sheet


def _joined(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def _cards(count: int) -> str:
    return f"{count} card{'s' * (count != 1)}"
