"""The kit for bots. A bot is a function `(view, prompt) -> Move`, or a `Bot`: see docs/bots/guide.md."""

from continental_bots import moves
from continental_bots.bot import Bot, BotFailure, Policy
from continental_bots.notes import note
from continental_bots.view import BotView
from continental_protocol.commands import Discard, Draw, LayDown, LayOff, MayI, Move, Pass, Swap
from continental_protocol.events import AnyEvent
from continental_protocol.frames import Prompt
from continental_rules.cards import Card

__all__ = [
    "AnyEvent", "Bot", "BotFailure", "BotView", "Card", "Discard", "Draw", "LayDown", "LayOff", "MayI", "Move",
    "Pass", "Policy", "Prompt", "Swap", "moves", "note",
]  # fmt: skip
