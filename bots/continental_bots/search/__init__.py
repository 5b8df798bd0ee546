"""Search on the compiled core, which needs the extra `learn`: see docs/bots/search.md."""

from continental_bots.core import playing
from continental_bots.core.support import Unsupported
from continental_bots.expert import tables
from continental_bots.search.sampling import rollouts

__all__ = ["Unsupported", "rollouts"]

# Compiling takes longer than a bot has for a move, so it must not wait for the first one.
playing.prepare()
tables.prepare()
