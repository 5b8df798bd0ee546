"""What each level cares about. The unit is one card lacking; benchmarks/tune.py tunes `STRONG`.

*Room* is the number of cards by which a dealt hand outnumbers the contract. A card is *dead* if no meld,
planned or on the table, would take it. There is *danger* when a player who is down holds few cards.
"""

from msgspec import Struct

NEVER = 1000.0


class Weights(Struct, frozen=True, kw_only=True):
    # The cost of a hand.
    outs: float = 0.0  # less, times the log of the number of unseen cards that it lacks
    dead: float = 0.0  # for each dead card
    dead_far: float = 0.0  # more for each card lacking, up to three
    dead_room: float = 0.0  # more for each card of room
    # Which card to discard.
    points: float = 0.015  # for each point that it carries
    points_danger: float = 0.0  # more in danger
    company: float = 0.0  # against, for each spare card that could share a meld with it
    near: float = 0.0  # against, if one more card would let it join a straight
    near_down: float = 0.0  # the same, once down
    feed: float = 0.0  # against, if the next player could lay it off
    # The gain for which the offered card beats the stock.
    take: float = 0.5
    take_far: float = 0.0  # more for each card lacking, up to three
    # The gain for which a claim is worth its penalty.
    claim: float = NEVER
    claim_roomy: float = 0.0  # more with four cards of room or more
    claim_no_room: float = 0.0  # more with none
    claim_far: float = 0.0  # more for each card lacking, up to three
    claim_size: float = 0.0  # more for each card that earlier claims added
    claim_points: float = 0.0  # more for each point that the card carries
    claim_down: float = 0.0  # more once somebody is down
    claim_danger: float = 0.0  # more in danger
    # A contract kept in hand can still improve, and gives nobody a place to lay off.
    wait_room: float = NEVER  # it is kept only with more room than this
    wait_cards: float = NEVER  # and while everyone who is down holds more cards than this
    hold_wilds: float = NEVER  # once down, a wild is kept for a gap while the same holds of this number


EASY = Weights()
NORMAL = Weights(dead=0.1, company=0.03, claim=0.7, claim_roomy=0.2, claim_size=0.05, claim_danger=0.5)
STRONG = Weights(
    outs=0.6,
    dead=0.5,
    dead_far=0.1,
    dead_room=0.0,
    points=0.015,
    points_danger=0.02,
    company=0.05,
    near=0.1,
    near_down=0.1,
    feed=0.1,
    take=0.4,
    take_far=0.05,
    claim=0.5,
    claim_roomy=0.3,
    claim_no_room=0.0,
    claim_far=0.0,
    claim_size=0.03,
    claim_points=0.01,
    claim_down=0.1,
    claim_danger=0.3,
    wait_room=3.5,
    wait_cards=2.5,
    hold_wilds=2.5,
)
