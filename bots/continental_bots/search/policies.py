"""The parts of the core that a rollout policy of your own may use: see docs/bots/search.md."""

from continental_bots.core.actions import CLAIM, FIRST_DISCARD, HOUSE, LAY_DOWN, PASS, STOCK, TAKE
from continental_bots.core.legal import is_legal, offered, random_action
from continental_bots.core.melds import table_takes
from continental_bots.core.state import DRAW, MAY_I, PLAY, Game
from continental_rules.search.bags import count, held, lowest, size
from continental_rules.search.records import compilable

__all__ = [
    "CLAIM", "DRAW", "FIRST_DISCARD", "HOUSE", "LAY_DOWN", "MAY_I", "PASS", "PLAY", "STOCK", "TAKE", "Game",
    "compilable", "count", "held", "is_legal", "lowest", "offered", "random_action", "size", "table_takes",
]  # fmt: skip
