"""What things take in Redis, for the limits on what one address may store."""

from continental_rules.ruleset import RuleSet
from continental_table.entries import Created
from continental_table.formats.log import encode_entry

ENTRY_BYTES = 100
# A finished game is packed into about this part of the room that it was given in play.
PACKING = 12
PLAYER_BYTES = 1_000
# Nearly twice what a deal takes, so that few games go past it.
_ENTRIES_PER_DEAL_AND_SEAT = 60


def usual_entries(rules: RuleSet) -> int:
    return _ENTRIES_PER_DEAL_AND_SEAT * len(rules.contracts) * rules.players


def usual_bytes(setup: Created) -> int:
    """What a table is charged when it is made: its settings, and a whole game."""
    return len(encode_entry(setup)[1]) + ENTRY_BYTES * usual_entries(setup.rules)
