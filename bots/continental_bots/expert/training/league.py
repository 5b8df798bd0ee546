"""The tables at which the network practises."""

import numpy as np
from msgspec.structs import replace

from continental_bots.core.compiler import GAME, Games
from continental_bots.core.playing import new_games, set_weights
from continental_bots.expert.tables import seat_bot
from continental_bots.strategy.weights import NORMAL, STRONG, Weights
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from continental_rules.refusals import BadRules
from continental_rules.ruleset import RuleSet

DEFAULT_RULES = 0.45  # the share of the tables
OTHER_OPTIONS = 0.2  # the share of the rest that also change one of these
OPTIONS: list[dict[str, object]] = [
    {"cap_lay_offs": False},
    {"extra_cards": False},
    {"take_when_down": False},
    {"last_card": "either"},
    {"last_card": "lay_off"},
    {"claims_per_game": 10},
]
# The presets that are least like the default come up more often.
PRESET_ODDS = dict.fromkeys(PRESETS, 1) | {"shanghai_ten": 3, "carioca": 2, "carioca_long": 3}
# The network's rivals at a table. Every one of them claims cards: `easy`, which never does, is kept for testing.
RIVALS = {"casual": 0.55, "strong": 0.35, "mixed": 0.05, "itself": 0.05}


def new_league(count: int, chance: np.random.Generator) -> Games:
    """The network has seat 0 at every table, and other seats at some."""
    tables = []
    for _ in range(count):
        rules, rivals = _rules(chance), chance.choice(list(RIVALS), p=list(RIVALS.values()))
        table = new_games(rules, 1, chance)
        for number in range(rules.players):
            kind = chance.choice(["casual", "strong", "itself"]) if rivals == "mixed" else rivals
            seat = table["seats"][:, number]
            if number == 0 or kind == "itself":
                seat_bot(seat, "expert")
            else:
                set_weights(seat, STRONG if kind == "strong" else _casual(chance))
        tables.append(table.view(np.uint8))
    return np.concatenate(tables).view(GAME)


def _rules(chance: np.random.Generator) -> RuleSet:
    if chance.random() < DEFAULT_RULES:
        return RuleSet()
    players, bonus = chance.choice([2, 3, 5, 6, 8] + [4] * 8), chance.choice([0] * 12 + [10, 25, 50])
    preset = str(chance.choice([name for name, odds in PRESET_ODDS.items() for _ in range(odds)]))
    other = OPTIONS[chance.integers(len(OPTIONS))] if chance.random() < OTHER_OPTIONS else {}
    try:
        return make_rules({"preset": preset, "players": int(players), "going_out_bonus": int(bonus)} | other)
    except BadRules:  # two players cannot buy a contract
        return _rules(chance)


def _casual(chance: np.random.Generator) -> Weights:
    """A variation on `normal`, which may think less ahead and claim more freely."""
    care, restraint = chance.random(2)
    return replace(
        NORMAL,
        dead=NORMAL.dead * care,
        company=NORMAL.company * care,
        claim=NORMAL.claim * (1 + restraint) / 2,
        claim_size=NORMAL.claim_size * restraint,
        claim_danger=NORMAL.claim_danger * restraint,
    )
