"""Whether a table is within a bot's limits. The server asks at a challenge, and the bot again when the game starts."""

from collections.abc import Sequence

from continental_protocol.view import Timing
from continental_rules.options import make_rules
from continental_rules.refusals import BadRules
from continental_rules.ruleset import RuleSet


def objection(presets: Sequence[str] | None, min_turn_ms: int, rules: RuleSet, timing: Timing) -> str | None:
    """Why the bot does not play there, as words that follow its name."""
    if presets is not None and not (rules.preset in presets and _is_unchanged(rules)):
        return f"plays only these presets, with no rule changed: {', '.join(presets)}"
    return f"needs at least {min_turn_ms / 1000:g} seconds for a turn" if timing.turn_ms < min_turn_ms else None


def _is_unchanged(rules: RuleSet) -> bool:
    try:
        return rules == make_rules({"preset": rules.preset, "players": rules.players})
    except BadRules:  # the preset itself is not for so many players
        return False
