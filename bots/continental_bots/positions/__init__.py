"""Positions, for search and for testing a bot: see docs/positions.md."""

from continental_bots.positions.position import Position

__all__ = ["Position"]
