"""Puts a hand's cards into melds whose shapes are already chosen."""

from collections.abc import Sequence
from typing import TypeAlias

from continental_rules.cards import Card, has_rank
from continental_rules.ruleset import RuleSet

Shape: TypeAlias = Sequence[str]  # for each place of a meld, its natural card or its rank


def fill_shapes(shapes: Sequence[Shape], hand: Sequence[Card], rules: RuleSet) -> list[list[Card]]:
    """The melds, for shapes that the whole hand is known to fill.

    This is a matching. Each meld has a stand-in for every wild that it may hold. A place takes its natural
    or one of its meld's stand-ins; a stand-in that is on duty takes a wild card, and any other takes itself.
    """
    # Cards are numbered as in the hand, and stand-ins after them. `wants` has the places, then the stand-ins.
    wilds = [index for index, card in enumerate(hand) if card in rules.wild_cards]
    wants: list[list[int]] = []
    stand_ins = range(len(hand))
    for shape in shapes:
        stand_ins = range(stand_ins.stop, stand_ins.stop + rules.most_wilds(len(shape)))
        for place in shape:
            wants.append([*(i for i, card in enumerate(hand) if card == place or has_rank(card, place)), *stand_ins])
    wants += [[stand_in, *wilds] for stand_in in range(len(hand), stand_ins.stop)]

    taken = _match(wants)
    cards = (
        hand[choice if choice < len(hand) else taken[choice]] for choice in map(taken.__getitem__, range(len(hand)))
    )
    return [[next(cards) for _ in shape] for shape in shapes]


def _match(wants: list[list[int]]) -> dict[int, int]:
    """Gives each chooser one of the things it wants, none twice, by moving earlier choosers on (Kuhn's method)."""
    owners: dict[int, int] = {}

    def serve(chooser: int, tried: set[int]) -> bool:
        for thing in [thing for thing in wants[chooser] if thing not in owners][:1] or wants[chooser]:
            if thing not in tried:
                tried.add(thing)
                if thing not in owners or serve(owners[thing], tried):
                    owners[thing] = chooser
                    return True
        return False

    for chooser in range(len(wants)):
        serve(chooser, set())
    return {chooser: thing for thing, chooser in owners.items()}
