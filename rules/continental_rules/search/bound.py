"""A quick bound that spares the server most searches, since most hands are far from the contract."""

from collections.abc import Sequence
from functools import lru_cache

from continental_rules.cards import Card
from continental_rules.ruleset import Contract, RuleSet
from continental_rules.search.bags import CLUBS, JOKER, RANKS
from continental_rules.search.loading import set_of


def could_hold(hand: Sequence[Card], contract: Contract, rules: RuleSet) -> bool:
    """False only if there are too few wilds even when the trios and the straights each have all the naturals."""
    wild_cards = rules.wild_cards
    naturals = [card for card in hand if card not in wild_cards]
    in_trios, in_straights, longest = _places(contract)
    spelt, gaps = "".join(naturals), 0
    if in_trios:
        ranks = spelt[::2]
        gaps = max(0, in_trios - sum(sorted(map(ranks.count, set(ranks)))[-contract.trios :]))
    if in_straights:
        cards, gains = set_of(naturals), list[int]()
        for suit, first in zip("CDHS", range(0, JOKER, RANKS), strict=True):
            gains += _gains(cards >> first & CLUBS, spelt.count(suit), longest)
        gaps += max(0, in_straights - sum(sorted(gains)[-contract.straights :]))
    return gaps <= len(hand) - len(naturals)


@lru_cache(maxsize=256)
def _places(contract: Contract) -> tuple[int, int, int]:
    """Those of all the trios, of all the straights, and of the longest straight."""
    straights = [part.size for part in contract.parts if part.kind == "straight"]
    return contract.size - sum(straights), sum(straights), max(straights, default=0)


@lru_cache(maxsize=8192)
def _gains(ranks: int, cards: int, length: int) -> tuple[int, ...]:
    """The most of a suit's cards that a first straight could hold, and each further one."""
    twice_round = ranks << RANKS | ranks
    best = max((twice_round >> low & (1 << length) - 1).bit_count() for low in range(RANKS))
    return tuple(min(best, left) for left in range(cards, 0, -best or -1))
