"""Hints, for a player who is alone with house bots."""

from typing import TypeAlias

from continental_protocol.messages.base import Command, Frame
from continental_protocol.messages.play import Move
from continental_protocol.values import TableId


class Advice(Frame):
    """What the house bot `expert` would do in your seat, seeing only what you see."""

    table: str
    """The table's id."""
    move: Move
    """A complete command for the prompt that was open when you asked. It has not been made."""


class Hint(Command):
    """Asks how to answer your open prompt. Every other seat must be a house bot's own, and the game in no contest."""

    replies = (Advice,)

    table: TableId
    """The table's id."""


CoachCommand: TypeAlias = Hint
CoachFrame: TypeAlias = Advice
