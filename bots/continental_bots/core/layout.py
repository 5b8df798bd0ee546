"""Builds `Game.layout`, the melds that the seat to move would lay down."""

from continental_bots.core.melds import read_cards, table_takes, taken_by
from continental_bots.core.state import LAY_OFF_LAST, Game
from continental_rules.search.bags import EVERY_CARD, Bag, copy, held, remove, size
from continental_rules.search.contract import find_lay_down
from continental_rules.search.filling import lay_out, listed_part
from continental_rules.search.records import compilable
from continental_rules.search.whole_hand import cover_hand


@compilable
def find_layout(game: Game) -> bool:
    """Whether the seat holds a legal lay-down (rules 5.2). If so, the layout is the one that a prompt would list."""
    search, rules, hand = game.search, game.rules, game.seats[game.to_move].hand
    never_one = rules.last_card == LAY_OFF_LAST and not game.all_at_once
    if game.all_at_once:
        found = cover_hand(search, rules, hand)
    else:
        found = find_lay_down(search, rules, hand, 2 if never_one else game.cards_kept)
    if found:
        fill_layout(game, hand)
    return found or (never_one and find_lay_down(search, rules, hand, 0) and _find_way_out(game, hand))


@compilable
def _find_way_out(game: Game, hand: Bag) -> bool:
    """For a hand that cannot keep two cards: a lay-down of all of it, or of all but one that can be laid off."""
    search, rules, rest, cards = game.search, game.rules, game.scratch.rest, held(hand)
    if (rules.extra_cards or size(hand) == search.size) and cover_hand(search, rules, hand):
        fill_layout(game, hand)
        return True
    while cards:
        copy(rest, hand, EVERY_CARD)
        remove(rest, cards & -cards)
        cards &= cards - 1
        if find_lay_down(search, rules, rest, 0):
            fill_layout(game, rest)
            if may_leave(game, search.left):
                return True
    return False


@compilable
def may_leave(game: Game, left: Bag) -> bool:
    """Whether the seat could end its turn with these cards, after laying down the layout."""
    if game.rules.last_card != LAY_OFF_LAST or size(left) != 1:
        return size(left) >= game.cards_kept
    takes = table_takes(game)
    for index in range(game.search.part_count):
        takes |= taken_by(game.layout[index], game.rules)
    return not game.rules.lay_off_later and held(left) & takes > 0


@compilable
def fill_layout(game: Game, pool: Bag) -> None:
    """From the shapes that the search's parts have. Leaves the rest of the hand in `Search.left`."""
    search = game.search
    lay_out(search, game.rules, game.seats[game.to_move].hand, pool)
    for index in range(search.part_count):
        part, meld = listed_part(search, index), game.layout[index]
        meld.straight, meld.first, meld.size = part.straight, part.shape, part.size
        for place in range(part.size):
            meld.cards[place] = part.cards[place]
        read_cards(meld, game.rules)
