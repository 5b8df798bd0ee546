"""Ways to answer a prompt. Each fills in the table and the prompt's id; the table judges whether the move is legal."""

from collections.abc import Iterable
from typing import Literal, TypeVar

from continental_protocol.commands import Discard, Draw, LayDown, LayOff, MayI, MoveCommand, Pass, Swap
from continental_protocol.frames import Prompt
from continental_rules.cards import Card, parse_card
from continental_rules.melds import End

Kind = TypeVar("Kind", bound=MoveCommand)


def listed(prompt: Prompt, kind: type[Kind]) -> list[Kind]:
    """The prompt's moves of one kind, such as `LayOff`."""
    return [move for move in prompt.moves if isinstance(move, kind)]


def draw(prompt: Prompt, source: Literal["stock", "discard"]) -> Draw:
    if source not in ("stock", "discard"):
        raise ValueError(f'draw from "stock" or "discard", not {source!r}')
    return Draw(prompt.moves[0].table, prompt.id, source)


def may_i(prompt: Prompt) -> MayI:
    return MayI(prompt.moves[0].table, prompt.id)


def pass_(prompt: Prompt) -> Pass:
    return Pass(prompt.moves[0].table, prompt.id)


def lay_down(prompt: Prompt, melds: Iterable[Iterable[Card]]) -> LayDown:
    return LayDown(prompt.moves[0].table, prompt.id, [list(meld) for meld in melds])


def lay_off(prompt: Prompt, meld: int, card: Card, end: End | None = None) -> LayOff:
    return LayOff(prompt.moves[0].table, prompt.id, meld, parse_card(card), end)


def swap(prompt: Prompt, meld: int, card: Card) -> Swap:
    return Swap(prompt.moves[0].table, prompt.id, meld, parse_card(card))


def discard(prompt: Prompt, card: Card) -> Discard:
    return Discard(prompt.moves[0].table, prompt.id, parse_card(card))
