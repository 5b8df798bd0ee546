"""What the contract says about claims. Only a claim makes a hand grow, and nothing but melding makes it shrink."""

from continental_bots.core.state import PLAY, Game, Seat
from continental_rules.melds import MAX_STRAIGHT
from continental_rules.search.bags import size
from continental_rules.search.records import compilable


@compilable
def cards_short(game: Game, seat: Seat) -> int:
    """By how many cards the hand of the seat to move must grow before it can be laid down."""
    return max(0, game.search.size + game.cards_kept - size(seat.hand) - (game.phase != PLAY))


@compilable
def would_overbuy(game: Game, seat: Seat) -> bool:
    """Whether a claim would bring cards that no meld has room for, so that the seat could never go out."""
    room = MAX_STRAIGHT * game.straights
    if game.trios or not (game.all_at_once or room == game.search.size):
        return False
    return size(seat.hand) + 2 + game.rules.penalty_cards > room + game.cards_kept


@compilable
def is_saving_claims(game: Game, seat: Seat) -> bool:
    """Whether the claims that the seat has left in the game are all needed for later contracts, and not for this."""
    return seat.claims_left <= game.rules.by_deal[game.deal - 1].claims_for_later and not cards_short(game, seat)
