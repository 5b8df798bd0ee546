"""A position made from a hand in a line, for a bot's unit tests."""

import re
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, Literal, TypeAlias

from msgspec.structs import replace

from continental_bots.view import BotView
from continental_protocol.frames import Prompt
from continental_protocol.view import SeatView, Timing, View
from continental_rules.cards import JOKER, Card, parse_card, surplus
from continental_rules.melds import Meld
from continental_rules.options import make_rules
from continental_rules.reading import read_meld
from continental_rules.refusals import IllegalMove
from continental_rules.ruleset import RuleSet
from continental_rules.window import Window

Cards: TypeAlias = str | Iterable[Card]

_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS", "\ufe0e\ufe0f")


def from_hand(
    hand: Cards,
    kind: Literal["play", "draw", "may_i"] | None = None,
    *,
    offered: Card | None = None,
    deal: int = 1,
    melds: str | Iterable[Cards] = (),
    down: bool = False,
    discards: Cards = (),
    rules: RuleSet | Mapping[str, Any] | str | None = None,
) -> tuple[BotView, Prompt]:
    """Seat 0's view and prompt with that hand. Raises `ValueError` for a position that cannot be.

    The prompt's `kind` is `play` by default, and `draw` if a card is `offered`. `melds` are parted by `|`. They belong
    to the seats from 1 on, a contract's worth each, or from 0 on if this seat is `down`. `rules` may be a preset's
    name, or options. `deal` gives the contract, and `discards` are the pile below the offered card, oldest first.
    Rivals hold as many cards as they were dealt, less their melds.
    """
    if not isinstance(rules, RuleSet):
        rules = make_rules({"preset": rules} if isinstance(rules, str) else dict(rules or {}))
    held, pile, on_offer = _read(hand), _read(discards), _read(offered or ())
    kind = kind or ("draw" if on_offer else "play")
    claims_down = rules.claim_when_down and rules.take_when_down
    mistakes = {
        f"a prompt's kind is play, draw or may_i, not {kind!r}": kind not in ("play", "draw", "may_i"),
        "give one `offered` card for a draw or may_i prompt, and none for play": len(on_offer) != (kind != "play"),
        f"these rules have deals from 1 to {len(rules.contracts)}": not 1 <= deal <= len(rules.contracts),
        "these rules have no May I": kind == "may_i" and rules.may_i == "off",
        "these rules allow no May I to a seat that is down": kind == "may_i" and down and not claims_down,
        "the hand has no cards": not held,
        "a seat that is `down` has `melds`": down and not melds,
    }
    if mistake := next(filter(mistakes.get, mistakes), None):
        raise ValueError(mistake)
    laid = _read_melds(melds, 0 if down else 1, deal, rules)
    shown = held + pile + on_offer + [card for meld in laid for card in meld.cards]
    if extra := surplus(shown, rules.deck):
        raise ValueError(f"{extra[0]} is used {shown.count(extra[0])} times; the deck has {rules.deck.count(extra[0])}")

    seats = []
    for seat in range(rules.players):
        melded = sum(len(meld.cards) for meld in laid if meld.seat == seat)
        cards = max(1, rules.cards_dealt(deal) - melded) if seat else len(held)
        seats.append(SeatView(f"Seat {seat}", False, False, cards, melded > 0, 0, 0))
    stock = len(rules.deck) - len(shown) - sum(place.cards for place in seats[1:])
    if stock < 1:
        raise ValueError("too few cards are left for the rivals' hands and a stock")
    scores = [[0] * rules.players for _ in range(deal - 1)]
    view = View("playing", rules, Timing(), True, [*seats], stock, False, pile + on_offer, laid, scores, deal)
    view.turn = rules.players - 1 if kind == "may_i" else 0
    view.dealer, view.contract, view.hand = (view.turn - 1) % rules.players, rules.contract(deal), held
    if on_offer:
        may_claim = [rules.may_i != "off" and (claims_down or not place.down) for place in seats]
        eligible = [seat for seat in range(rules.players) if may_claim[seat] and seat != view.turn]
        view.window = Window(on_offer[0], eligible, view.timing.window_ms)
    position = BotView.of(0, view).sample(Random(0))
    return position.view(0), position.prompt(0)


def _read(cards: Cards) -> list[Card]:
    """Also reads cards as `continental replay` prints them."""
    words = re.findall(r"[^\s,]+", cards) if isinstance(cards, str) else cards
    return [JOKER if word.lower() == "joker" else parse_card(word.translate(_SUIT_LETTERS)) for word in words]


def _read_melds(melds: str | Iterable[Cards], first_seat: int, deal: int, rules: RuleSet) -> list[Meld]:
    lists = list(filter(None, map(_read, melds.split("|") if isinstance(melds, str) else melds)))
    contract = rules.contract(deal)
    each = contract.trios + contract.straights
    if len(lists) > each * (rules.players - first_seat):
        raise ValueError(f"there are more melds than the seats can have laid down for {contract}")
    try:
        read = [read_meld(cards, rules, contract)[0 if contract.trios else -1] for cards in lists]
    except IllegalMove as refusal:
        raise ValueError(refusal.message) from None
    return [replace(meld, id=number, seat=first_seat + number // each) for number, meld in enumerate(read)]
