"""The keys of the ratings, which scripts on handles and on ratings share.

A generation is one fold of the results log from its start. The hash `progress` names the generation that is `shown`,
the one that is `building`, and the `cursor` of that one in the log. The two are the same except during a rebuild.
Generations before `swept` have been deleted.
"""

from continental_protocol.commands import Ladder
from continental_server.store.results import LOG_KEYS, LOG_PRELUDE

_BASE = "continental:{results}:"

# All are in the results log's slot, so that one script can count a game and move the cursor past it.
HANDLES, LOOK_ALIKES, BANNED = (f"{_BASE}{part}".encode() for part in ("handles", "look-alikes", "banned"))
KEYS = (*LOG_KEYS, HANDLES, LOOK_ALIKES, BANNED)

# A key that is made by `part` is undeclared, and a script that uses one can fail midway while its slot is moving.
# So those scripts only read, or are safe to repeat.
PRELUDE = f"""{LOG_PRELUDE}
local handles, look_alikes, banned = KEYS[4], KEYS[5], KEYS[6]
local shown, building = unpack(redis.call('HMGET', progress, 'shown', 'building'))
shown, building = shown or '0', building or '0'
local ladders = {{'people', 'bots'}}
local function part(generation, ladder, name)
    return '{_BASE}ratings:' .. generation .. ':' .. ladder .. ':' .. name
end
local function listed(player)
    return redis.call('HEXISTS', handles, player) == 1 and redis.call('SISMEMBER', banned, player) == 0
end
"""


def part(generation: int, ladder: Ladder, name: str) -> bytes:
    """`name` is `values` for the hash of ratings, `order` for the sorted set, or a player's id for their games."""
    return f"{_BASE}ratings:{generation}:{ladder}:{name}".encode()
