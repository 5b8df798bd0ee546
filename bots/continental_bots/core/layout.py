"""Builds `Game.layout`, the melds that the seat to move would lay down."""

from continental_bots.core.melds import read_cards
from continental_bots.core.state import Game
from continental_rules.search.bags import Bag
from continental_rules.search.contract import find_lay_down
from continental_rules.search.filling import lay_out, listed_part
from continental_rules.search.records import compilable
from continental_rules.search.whole_hand import cover_hand


@compilable
def find_layout(game: Game) -> bool:
    """Whether the seat holds a legal lay-down (rules 5.2). If so, the layout is the one that a prompt would list."""
    search, rules, hand = game.search, game.rules, game.seats[game.to_move].hand
    found = cover_hand(search, rules, hand) if game.all_at_once else find_lay_down(search, rules, hand, game.cards_kept)
    if found:
        fill_layout(game, hand)
    return found


@compilable
def fill_layout(game: Game, pool: Bag) -> None:
    """From the shapes that the search's parts have. `pool` is as for `lay_out`."""
    search = game.search
    lay_out(search, game.rules, game.seats[game.to_move].hand, pool)
    for index in range(search.part_count):
        part, meld = listed_part(search, index), game.layout[index]
        meld.straight, meld.first, meld.size = part.straight, part.shape, part.size
        for place in range(part.size):
            meld.cards[place] = part.cards[place]
        read_cards(meld, game.rules)
