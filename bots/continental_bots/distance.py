"""The exact number of cards that a hand lacks for a contract.

Choose for each meld the cards of the hand that stand for themselves in it. The places left are gaps, and
wilds fill as many as the cap allows. So a choice lacks either the gaps that no wild may fill, or all the
gaps less the wilds, whichever is more.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from continental_rules.cards import JOKER, RANKS, SUITS, Card
from continental_rules.ruleset import STRAIGHT_SIZE, TRIO_SIZE, Contract, RuleSet


class _Part(NamedTuple):
    """A meld begun. `gaps` also counts wilds that stand for themselves, as those can fill no other gap."""

    gaps: int
    beyond_cap: int
    takes: tuple[tuple[str, int], ...]


def distance(hand: Sequence[Card], contract: Contract, rules: RuleSet) -> int:
    """The fewest cards to add, whether or not they can still be had. 0 means that the hand holds the contract."""
    held = Counter(hand)
    held.update(_rank_group(card, rules) for card in hand if card != JOKER)
    wilds = sum(card in rules.wild_cards for card in hand)
    straights = sorted(set(_straights(held, wilds, rules))) if contract.straights else []
    trios = sorted(set(_trios(held, rules))) if contract.trios else []
    needed = [straights] * contract.straights + [trios] * contract.trios
    best = contract.size

    def choose(depth: int, start: int, gaps: int, beyond_cap: int) -> None:
        nonlocal best
        if depth == len(needed):
            best = max(gaps - wilds, beyond_cap)
            return
        parts = needed[depth]
        alike = sum(later is parts for later in needed[depth:])
        others = sum(later[0].gaps for later in needed[depth + alike :])
        for index in range(start, len(parts)):
            part = parts[index]
            # The parts are sorted, so the melds of this kind that follow have no fewer gaps.
            if max(gaps + part.gaps * alike + others - wilds, beyond_cap) >= best:
                return
            if beyond_cap + part.beyond_cap < best and all(held[key] >= count for key, count in part.takes):
                for key, count in part.takes:
                    held[key] -= count
                choose(depth + 1, index if alike > 1 else 0, gaps + part.gaps, beyond_cap + part.beyond_cap)
                for key, count in part.takes:
                    held[key] += count

    choose(0, 0, 0, 0)
    return best


def _rank_group(card: Card, rules: RuleSet) -> str:
    """A trio cares only for a card's rank, and for whether it could have served as a wild."""
    return card[0] + ("*" if card in rules.wild_cards else "")


def _part(size: int, naturals: int, own_wilds: int, takes: list[str], rules: RuleSet) -> _Part:
    gaps = size - naturals - own_wilds
    return _Part(gaps + own_wilds, max(0, gaps - rules.most_wilds(size)), tuple(Counter(takes).items()))


def _trios(held: Counter[str], rules: RuleSet) -> Iterator[_Part]:
    for rank in RANKS:
        for naturals in range(min(held[rank], TRIO_SIZE) + 1):
            for own in range(min(held[rank + "*"], TRIO_SIZE - naturals) + 1):
                yield _part(TRIO_SIZE, naturals, own, [rank] * naturals + [rank + "*"] * own, rules)


def _straights(held: Counter[str], wilds: int, rules: RuleSet) -> Iterator[_Part]:
    # Under the cap "fewer", 5C JK JK 8C 9C and 4C 5C JK JK JK 9C TC are legal and no shorter part of them is.
    longer = (5, 7)[: max(0, wilds - 1)] if rules.wild_cap == "fewer" else ()
    ladder = RANKS * 2 if rules.turn_corner else RANKS + RANKS[0]
    chosen = {
        (size, cards)
        for size in (STRAIGHT_SIZE, *longer)
        for suit in SUITS
        for low in range(min(len(RANKS), len(ladder) - size + 1))
        for present in [[rank + suit for rank in ladder[low : low + size] if rank + suit in held]]
        for count in range(len(present) + 1)
        for cards in combinations(present, count)
    }
    for size, cards in chosen:
        own = sum(card in rules.wild_cards for card in cards)
        yield _part(size, len(cards) - own, own, [*cards, *(_rank_group(card, rules) for card in cards)], rules)
