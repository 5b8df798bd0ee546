"""Positions, for search and for testing a bot: see docs/bots/positions.md."""

from continental_bots.positions.position import Position
from continental_bots.positions.recorded import Decision, decisions, from_record
from continental_bots.positions.written import from_hand

__all__ = ["Decision", "Position", "decisions", "from_hand", "from_record"]
