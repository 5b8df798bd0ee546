"""Which house rules the compiled core plays."""

from continental_rules.ruleset import RuleSet

# An option that is not listed here is new to the core, which plays on only if it is at its default.
KNOWN = frozenset(
    {
        "preset", "players", "packs", "jokers_per_pack", "hand_size", "contracts", "points", "wilds", "wild_cap",
        "swap_wilds", "turn_corner", "must_lay_down", "lay_off", "last_deal_all_at_once", "may_i", "claims_per_deal",
        "discarder_may_claim", "claim_when_down", "penalty_cards", "stock", "going_out_bonus",
        "cap_lay_offs", "extra_cards", "take_when_down", "claims_per_game", "last_card",
    }
)  # fmt: skip


class Unsupported(ValueError):
    """The compiled core does not play a house rule. The message names the option."""


def check_supported(rules: RuleSet) -> None:
    defaults = RuleSet()
    for option in rules.__struct_fields__:
        if option not in KNOWN and getattr(rules, option) != getattr(defaults, option, None):
            raise Unsupported(f"the compiled core does not play the option `{option}`")
