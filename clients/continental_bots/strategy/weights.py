"""What each level cares about. Costs are in cards lacking; benchmarks/tune.py tunes `STRONG`."""

from msgspec import Struct


class Weights(Struct, frozen=True, kw_only=True):
    # The cost of a hand.
    incomplete: float = 1.9  # lacking any card at all
    outs: float = 0.6  # times the log of the unseen cards that would help
    dead: float = 0.5  # each card that no meld, planned or on the table, would take
    dead_far: float = 0.15  # more for each card lacking, up to three
    dead_ready: float = 0.2  # more with the contract in hand
    wild: float = 1.0
    # Drawing and discarding.
    points: float = 0.015  # for each point that a card carries
    points_in_danger: float = 0.02  # more when somebody is about to go out
    feed: float = 0.1  # a discard that the next player can lay off
    take: float = 0.9  # the gain for which the discard beats the stock
    # May I: the gain for which a claim is worth its penalty.
    claim: float = 1.2
    claim_room: float = 0.15  # more for each card by which the deal's hand outnumbers the contract
    claim_ready: float = 0.5  # more with the contract in hand
    claim_danger: float = 0.5
    claim_size: float = 0.05  # more for each card gained by earlier claims
    # Keeping the contract in hand, where it can still improve and gives nobody a place to lay off.
    wait_room: float = 3.5  # only if the deal's hand outnumbers the contract by this much
    wait_cards: float = 3.5  # and every player who is down holds this many cards
    hold_wilds: float = 3.5  # once down, wilds stay in hand while every player who is down holds this many


NEVER = 1000.0

STRONG = Weights()
NORMAL = Weights(outs=0.0, dead=0.2, dead_far=0.0, take=0.7, claim=0.8, wait_room=NEVER, hold_wilds=NEVER)
EASY = Weights(
    outs=0.0, dead=0.02, dead_far=0.0, dead_ready=0.0, feed=0.0, claim=NEVER, wait_room=NEVER, hold_wilds=NEVER
)
