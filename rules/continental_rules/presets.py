"""Named rule sets, as the options in which each differs from the default. Sources: docs/play/house-rules.md."""

from typing import Any

from continental_rules.ruleset import LADDER


def _ladder(*hand_sizes: int | None) -> list[dict[str, int | None]]:
    """The usual seven contracts, each with its hand size. None leaves that to the option `hand_size`."""
    return [
        {"trios": plan.trios, "straights": plan.straights, "hand_size": size}
        for plan, size in zip(LADDER, hand_sizes, strict=True)
    ]


PRESETS: dict[str, dict[str, Any]] = {
    "continental": {},
    "spanish": {
        "contracts": _ladder(7, 8, 9, 10, 11, 12, 13),
        "jokers_per_pack": 3,
        "wilds": ["jokers"],
        "swap_wilds": "straights",
        "turn_corner": True,
        "may_i": "seat_order",
        "discarder_may_claim": True,
        "stock": "reshuffled",
    },
    "contract": {
        "contracts": _ladder(10, 10, 10, 12, 12, 12, 12),
        "points": {"joker": 15, "ace": 15},
        "wilds": ["jokers"],
        "wild_cap": "any",
        "swap_wilds": "straights",
        "lay_off": "later",
        "last_deal_all_at_once": True,
        "stock": "reshuffled",
    },
    "shanghai": {
        "hand_size": 11,
        "contracts": _ladder(*[None] * 6, 12),
        "points": {"joker": 15, "ace": 15, "two": 15} | dict.fromkeys("3456789T", 5),
        "wilds": ["jokers", "twos"],
        "wild_cap": "fewer",
        "swap_wilds": "straights",
        "may_i": "seat_order",
        "claims_per_deal": 3,
        "stock": "reshuffled",
    },
    "liverpool": {
        "contracts": _ladder(10, 10, 10, 10, 12, 12, 12),
        "points": {"joker": 15, "ace": 15},
        "wilds": ["jokers"],
        "wild_cap": "any",
        "swap_wilds": "any",
        "last_deal_all_at_once": True,
        "may_i": "seat_order",
        "claim_when_down": False,
        "stock": "reshuffled",
    },
    "carioca": {
        "contracts": [*_ladder(*[None] * 7), {"trios": 4}],
        "points": {"joker": 30},
        "wilds": ["jokers"],
        "wild_cap": "one",
        "turn_corner": True,
        "lay_off": "later",
        "may_i": "off",
        "stock": "reshuffled",
    },
}
PRESETS["shanghai_ten"] = PRESETS["shanghai"] | {
    "contracts": [
        {"melds": "2 sets"},
        {"melds": "a set and a run"},
        {"melds": "2 runs"},
        {"melds": "3 sets"},
        {"melds": "a set and a run of 7"},
        {"melds": "2 sets and a run of 5"},
        {"melds": "3 runs"},
        {"melds": "a set and a run of 10"},
        {"melds": "3 sets and a run of 5", "claims_per_deal": 4},
        {"melds": "3 runs of 5", "claims_per_deal": 4},
    ],
}
PRESETS["carioca_long"] = PRESETS["carioca"] | {
    "contracts": [*PRESETS["carioca"]["contracts"], {"melds": "a run of 13", "all_at_once": True}],
}
