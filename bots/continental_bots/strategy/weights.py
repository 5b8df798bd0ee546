"""What each level cares about. The unit is one card lacking.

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
    dead_ready: float = 0.0  # more with the contract in hand
    # Reasons to discard a card.
    points: float = 0.026  # for each point that it carries
    points_danger: float = 0.0  # more in danger
    # Reasons to keep it.
    company: float = 0.0  # for each spare card that could share a straight with it
    feed: float = 0.0  # if the next player could lay it off
    # The gain for which the offered card beats the stock.
    take: float = 0.5
    # The gain for which a claim is worth its penalty, and what adds to it.
    claim: float = NEVER
    claim_roomy: float = 0.0  # with four cards of room or more
    claim_no_room: float = 0.0
    claim_trios: float = 0.0  # for each trio in the contract
    claim_far: float = 0.0  # for each card lacking, up to three
    claim_ready: float = 0.0  # with the contract in hand
    claim_wilds: float = 0.0  # for each wild in hand
    claim_size: float = 0.0  # for each card that earlier claims added
    claim_points: float = 0.0  # for each point that the card carries
    claim_down: float = 0.0  # once somebody is down
    claim_danger: float = 0.0
    claim_short: float = 0.0  # while the hand has too few cards for the contract
    # What adds to it for a card that brings the contract no closer: a larger hand may hold more melds.
    gamble: float = NEVER
    gamble_roomy: float = 0.0
    gamble_no_room: float = 0.0
    gamble_far: float = 0.0
    gamble_down: float = 0.0
    gamble_limited: float = 0.0  # with only a few claims left
    # A contract kept in hand can still improve, and gives nobody a place to lay off.
    wait_room: float = NEVER  # it is kept only where there are claims, with more room than this
    wait_cards: float = NEVER  # and while everyone who is down holds more cards than this
    # At a table with a `going_out_bonus`, a contract is also kept in hand so as to go out in the turn it is laid.
    bonus_wait: float = NEVER  # the bonus that is worth it, times the square of the number of cards in the way
    bonus_dead: float = 0.0  # more cost for each dead card meanwhile
    # Without May I hands stay small and deals are long, so the contract matters more than what is left after it.
    no_claims_outs: float = 1.0  # times `outs`
    no_claims_dead: float = 1.0  # times every cost of a dead card
    no_claims_take: float = 0.0  # added to `take`
    no_claims_points: float = 0.0  # added to `points`


# What sets `easy` back is that it claims only when it must. Where nobody claims, it ignores points instead.
EASY = Weights(no_claims_points=-0.026)
NORMAL = Weights(
    dead=0.2,
    company=0.05,
    claim=0.7,
    claim_size=0.05,
    claim_danger=0.5,
    claim_short=-2,
    bonus_wait=8,
    bonus_dead=0.5,
    no_claims_points=-0.016,
)
STRONG = Weights(
    outs=1.34,
    dead=0.68,
    dead_far=0.23,
    dead_ready=0.64,
    points=0.026,
    points_danger=0.073,
    company=0.16,
    feed=1.0,
    take=0.86,
    claim=-0.87,
    claim_roomy=0.91,
    claim_no_room=-0.52,
    claim_trios=-0.25,
    claim_far=-0.48,
    claim_ready=2.0,
    claim_wilds=0.76,
    claim_size=0.025,
    claim_points=0.051,
    claim_down=-0.65,
    claim_danger=-1.59,
    claim_short=-1.0,
    gamble=0.78,
    gamble_roomy=1.48,
    gamble_no_room=0.72,
    gamble_far=-0.12,
    gamble_down=0.36,
    gamble_limited=3.0,
    wait_room=3.5,
    wait_cards=2.5,
    bonus_wait=8,
    no_claims_outs=0.42,
    no_claims_dead=0.16,
    no_claims_take=-0.44,
    no_claims_points=0.006,
)
