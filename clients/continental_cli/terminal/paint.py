"""Cards, melds and names as styled text. Nothing here is parsed as markup, and no fact rests on colour alone."""

import re
from collections.abc import Iterable

from rich.text import Text

from continental_cli.narration import card_name, plain
from continental_protocol.view import View
from continental_rules.cards import JOKER, RANKS, SUITS, Card
from continental_rules.melds import Meld
from continental_rules.ruleset import RuleSet

ACCENT = "#ffd75f"
GOOD = "#87d787"
BAD = "#ff8787"
DIM = "#9e9e9e"
KEY = "bold #87d7ff"
PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th")

_ON_DARK = {"C": GOOD, "D": "#ffaf5f", "H": BAD, "S": "#eeeeee"}
_ON_PAPER = {"C": "#005f00", "D": "#af3f00", "H": "#d70000", "S": "#000000"}
_CARD_CODE = re.compile(rf"\b({JOKER}|[{RANKS}][{SUITS}])\b")


def face(card: Card, rules: RuleSet, paper: str | None = None) -> Text:
    """A card as it lies in the hand, four cells wide."""
    wild = card in rules.wild_cards
    ink = "#5f00af" if card == JOKER else _ON_PAPER[card[1]]
    style = f"bold {ink} on {paper or ('#ffe787' if wild else '#eeeeee')}"
    return Text(f"{_short(card):>3}{'*' if wild else ' '}", style)


def cards(held: Iterable[Card], rules: RuleSet) -> Text:
    return Text(" ").join(_small(card, card in rules.wild_cards) for card in held)


def meld(laid: Meld) -> Text:
    """A wild that stands for itself is not marked."""
    return Text(" ").join(_small(card, not laid.is_natural(card, place)) for place, card in enumerate(laid.cards))


def melds(laid: Iterable[Meld]) -> Text:
    return Text(" │ ", DIM).join(map(meld, laid))


def name(view: View, seat: int, width: int = 16) -> str:
    place = view.seats[seat]
    text = Text(plain(place.name) if place else "")
    text.truncate(width, overflow="ellipsis")
    return plain(text.plain)


def kept_for(view: View, seat: int) -> str | None:
    """The name of the player for whom the seat is kept."""
    return next((plain(kept.name) or "a player" for kept in view.reserved if kept.seat == seat), None)


def sentence(message: str) -> str:
    """A refusal, with its cards written as the screen shows them."""
    message = _CARD_CODE.sub(lambda code: _short(code[0]), plain(message)).rstrip(".")
    return f"{message[:1].upper()}{message[1:]}."


def keys(*pairs: tuple[str, str]) -> Text:
    return Text("  ").join(Text.assemble((key, KEY), f" {meaning}") for key, meaning in pairs)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _short(card: Card) -> str:
    return card if card == JOKER else card_name(card)


def _small(card: Card, wild: bool) -> Text:
    return Text(f"{_short(card)}*", f"bold {ACCENT}") if wild else Text(_short(card), _ON_DARK[card[1]])
