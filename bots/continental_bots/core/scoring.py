"""What cards cost (rules 8.2)."""

from continental_bots.core.state import Rules
from continental_rules.search.bags import JOKER, Bag, lowest
from continental_rules.search.records import compilable


@compilable
def set_points(cards: int, rules: Rules) -> int:
    points = 0
    while cards:
        points += rules.points[lowest(cards)]
        cards &= cards - 1
    return points


@compilable
def bag_points(bag: Bag, rules: Rules) -> int:
    points = bag.jokers * rules.points[JOKER]
    for cards in (bag.one, bag.two, bag.three, bag.four):
        points += set_points(cards, rules)
    return points
