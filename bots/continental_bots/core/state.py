"""Everything that the core knows of one game, in one record that can be copied as bytes."""

from typing import Annotated

from continental_bots.strategy.weights import Weights
from continental_rules.ruleset import MAX_DEALS
from continental_rules.search.bags import JOKER, Bag
from continental_rules.search.records import Record
from continental_rules.search.state import MAX_MELD, MAX_PARTS, MeldRules, Search

MAX_PLAYERS = 8
MAX_DECK = 224
UNLIMITED = 1000  # claims
MAX_MELDS = MAX_PLAYERS * MAX_PARTS

DRAW, MAY_I, PLAY, OVER = range(4)  # what the seat to move is asked; OVER is between deals
NO_SWAPS, SWAPS_IN_STRAIGHTS, SWAPS_ANYWHERE = range(3)
HIGH, LOW, SWAP, WAYS = range(4)  # the ways to add to a meld. A trio's only end is HIGH
DISCARD_LAST, EITHER_LAST, LAY_OFF_LAST = range(3)
# Who moves for a seat: a policy; the caller; or the caller, but for the moves of `policy.routine`.
AUTOMATIC, AGENT, LEARNER = range(3)


class DealRules(Record):
    """What is particular to one deal."""

    trios: int
    straights: int
    sizes: Annotated[list[int], MAX_PARTS, "i1"]  # of the contract's parts, in the search's order
    hand_size: int
    all_at_once: bool
    cards_kept: int  # the fewest that a lay-down may leave
    claims: int  # that a seat may win
    claims_for_later: int  # that the contracts of the deals after it cannot be made without


class Rules(MeldRules):
    """A `RuleSet` in numbers. `loading.load_rules` fills it in."""

    players: int
    deals: int
    by_deal: Annotated[list[DealRules], MAX_DEALS]
    deck: Bag
    swaps: int
    cap_lay_offs: bool
    must_lay_down: bool
    lay_off_later: bool
    last_card: int
    may_i: bool
    seat_order: bool
    claims_per_game: int
    discarder_may_claim: bool
    claim_when_down: bool
    take_when_down: bool
    penalty_cards: int
    reshuffled: bool
    restocks: int
    going_out_bonus: int


class Meld(Record):
    """A meld on the table, or one that is being tried."""

    owner: int
    straight: bool
    first: int  # the card of a straight's lowest place, or a trio's rank
    size: int
    wilds: int  # how many of its cards stand for others
    low: int  # the set of naturals that the low end takes
    high: int  # and the high end, or a trio
    takes_wild: bool
    cards: Annotated[list[int], MAX_MELD, "i1"]


class Outlook(Record):
    """What the best plans make of a hand. `strategy.weights` defines the terms."""

    lacking: int
    wilds: int
    plans: int
    wanted: int  # the set that would fill a gap in any of them
    dead: int  # the fewest dead cards that one of them leaves
    # Sets, for that one plan: its dead cards, its spare cards, and what its melds and the table's would take next.
    dead_cards: int
    spare: int
    takes: int


class Seat(Record):
    """One player's cards and score, and what the others remember of their play in this deal."""

    hand: Bag
    unknown: int  # cards held beyond `hand`, in a game that was loaded from another seat's view
    down: bool
    claims_won: int  # in this deal
    claims_left: int  # in the game
    points: int  # of the deal that has just ended
    total: int
    known: Bag  # taken in plain sight, and not shown since
    thrown: int  # a set
    passed: int  # a set
    turns: int
    control: int
    yields: bool  # whether it answers an offer after those who do not, as a house bot does at a live table
    weights: Weights  # how the house bot plays here
    # The last appraisal of this seat's hand, with the hand and the `Game.changes` that it was for.
    outlook: Outlook
    appraised: Bag
    appraised_at: int


class Scratch(Record):
    """Room to think in. A function that leaves a result here says so."""

    stranded: Bag
    hand: Bag
    whole: Outlook
    sparable: int
    without: Annotated[list[Outlook], JOKER]
    left: Bag
    rest: Bag
    melds: Annotated[list[Meld], MAX_MELDS]
    probe: Meld
    additions: Annotated[list[int], MAX_DECK, "i2"]
    addition_count: int
    unseen: Bag
    shed_now: Outlook
    shed_after: Outlook


class Game(Record):
    """A game at one moment, hidden cards included."""

    rules: Rules
    seats: Annotated[list[Seat], MAX_PLAYERS]
    deal: int  # from 1; 0 before the first
    dealer: int
    trios: int
    straights: int
    hand_size: int
    all_at_once: bool
    cards_kept: int
    claims_per_deal: int
    stock: Annotated[list[int], MAX_DECK, "i1"]  # the top card is last
    stock_size: int
    stock_known: bool  # whether all have seen its order
    restocks: int
    pile: Annotated[list[int], MAX_DECK, "i1"]
    pile_size: int
    in_play: Bag  # the stock and the hands
    melds: Annotated[list[Meld], MAX_MELDS]
    meld_count: int
    changes: int  # counts deals and changes to the melds
    phase: int
    turn: int
    to_move: int
    turns_without_stock: int
    went_down_this_turn: bool
    # The listed moves. A claim, a pass and the stock are always listed in their phases.
    may_take: bool
    may_lay_down: bool
    may_discard: int  # a set
    open_melds: int  # how many melds may be added to: all, or none
    may_add: Annotated[list[int], MAX_MELDS * WAYS]  # for each way to add to each of them, a set
    layout: Annotated[list[Meld], MAX_PARTS]  # a legal lay-down if there is one, trios first
    layout_fixed: bool  # whether to lay it as it is, and look for no better
    # The window. The first two have a bit for each seat.
    undecided: int
    claims: int
    claimer: int  # who would get the card, or -1
    declined: bool
    chance: int  # the state of the random numbers
    moves: int
    last_action: int
    search: Search  # for this deal's contract
    scratch: Scratch
