"""The keys of the ratings, which scripts on handles and on ratings share.

A generation is one fold of the results log from its start. The hash `progress` names the generation that is `shown`,
the one that is `building`, and the `cursor` of that one in the log. The two are the same except during a rebuild.
Generations before `swept` have been deleted.
"""

from continental_protocol.commands import Ladder
from continental_server.store.results import LOG_KEYS

_BASE = "continental:{results}:"

# All are in the results log's slot, so that one script can count a game and move the cursor past it.
HANDLES, LOOK_ALIKES, BANNED = (f"{_BASE}{part}".encode() for part in ("handles", "look-alikes", "banned"))
KEYS = (*LOG_KEYS, HANDLES, LOOK_ALIKES, BANNED)


def part(generation: int, ladder: Ladder, name: str) -> bytes:
    """`name` is `values` for the hash of ratings, `order` for the sorted set, or a player's id for their games.

    After a bot's id, `:versions` names the hash of its versions' ratings, and `:played` the order of their last games.
    """
    return f"{_BASE}ratings:{generation}:{ladder}:{name}".encode()
