"""Reads the lists of cards in a lay-down as melds."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import combinations

from continental_rules.cards import JOKER, RANKS, Card, has_rank, spell
from continental_rules.melds import MAX_STRAIGHT, Meld, check_meld, too_many_wilds
from continental_rules.refusals import IllegalMove, Reason
from continental_rules.ruleset import MIN_MELD, STRAIGHT_SIZE, Contract, ContractPart, RuleSet


def read_contract(lists: Sequence[Sequence[Card]], contract: Contract, rules: RuleSet) -> list[Meld]:
    """The melds in the order listed, if they are exactly the contract (rules 5.2)."""
    if len(lists) != contract.trios + contract.straights:
        raise IllegalMove(
            Reason.WRONG_CONTRACT,
            f"this deal asks for {contract}, all at once; you listed {len(lists)} melds",
        )
    readings = [read_meld(cards, rules, contract) for cards in lists]
    # With many wilds a list can be either kind. The earliest such lists that serve make up the trios.
    either = [index for index, ways in enumerate(readings) if len(ways) > 1]
    trios_lacking = contract.trios - sum(ways[-1].kind == "trio" for ways in readings)
    attempts = [
        [ways[0] if index in as_trios else ways[-1] for index, ways in enumerate(readings)]
        for as_trios in combinations(either, min(max(trios_lacking, 0), len(either)))
    ]
    for melds in attempts:
        if have_parts(melds, contract):
            return melds
    laid = _contract_of(attempts[0])
    shown = laid if contract.melds else Contract(laid.trios, laid.straights)
    raise IllegalMove(Reason.WRONG_CONTRACT, f"this deal asks for {contract}, not {shown}")


def have_parts(melds: Sequence[Meld], contract: Contract, exact: bool = False) -> bool:
    """Whether each meld can have a part of the contract to itself: if `exact`, one of just its size."""
    free = list(contract.parts)  # longest first, so each meld takes the longest that it can
    for meld in melds:
        part = next((part for part in free if part.kind == meld.kind and part.size <= len(meld.cards)), None)
        if not part or (exact and part.size < len(meld.cards)):
            return False
        free.remove(part)
    return True


def _contract_of(melds: list[Meld]) -> Contract:
    return Contract.of(ContractPart(meld.kind, len(meld.cards)) for meld in melds)


def read_meld(listed: Sequence[Card], rules: RuleSet, contract: Contract | None = None) -> list[Meld]:
    """The trio, the straight, or both in that order, that the cards make. Id and seat are left at 0.

    Three cards make a straight only for a `contract` that asks for one so short.
    """
    short = contract is not None and ContractPart("straight", MIN_MELD) in contract.melds
    return _readings(tuple(listed), rules, MIN_MELD if short else STRAIGHT_SIZE)[:]


@lru_cache(maxsize=1024)  # a lay-down is read when it is checked, and again when it is made
def _readings(cards: tuple[Card, ...], rules: RuleSet, shortest: int) -> list[Meld]:
    if len(cards) < MIN_MELD:
        message = f"a trio has at least {MIN_MELD} cards and a straight {shortest}: {spell(cards)}"
        raise IllegalMove(Reason.MELD_TOO_SHORT, message)
    readings, refusals = [], []
    for read in (_read_trio, partial(_read_straight, shortest=shortest)):
        try:
            readings.append(read(cards, rules))
        except IllegalMove as refusal:
            refusals.append(refusal.with_traceback(None))
    if not readings:
        raise next((refusal for refusal in refusals if refusal.reason != Reason.NOT_A_MELD), _not_a_meld(cards))
    return readings


def _not_a_meld(cards: tuple[Card, ...]) -> IllegalMove:
    return IllegalMove(
        Reason.NOT_A_MELD,
        f"{spell(cards)} is neither a trio (one rank) nor a straight (one suit in sequence)",
    )


def _anchors(cards: tuple[Card, ...], rules: RuleSet) -> list[Card]:
    """The cards that must be natural, or failing those, the ones that could be."""
    anchors = [c for c in cards if c not in rules.wild_cards] or [c for c in cards if c != JOKER]
    if not anchors:
        raise too_many_wilds(cards, rules)
    return anchors


def _read_trio(cards: tuple[Card, ...], rules: RuleSet) -> Meld:
    ranks = [card[0] for card in _anchors(cards, rules)]
    rank = max(ranks, key=lambda rank: sum(has_rank(card, rank) for card in cards))
    trio = Meld(id=0, seat=0, kind="trio", cards=cards, rank=rank)
    check_meld(trio, rules)
    return trio


def _read_straight(cards: tuple[Card, ...], rules: RuleSet, shortest: int) -> Meld:
    anchors = _anchors(cards, rules)
    fixed = anchors[0] not in rules.wild_cards
    if fixed and len({card[1] for card in anchors}) > 1:
        raise _not_a_meld(cards)
    if len(cards) > MAX_STRAIGHT:
        raise IllegalMove(Reason.STRAIGHT_TOO_LONG, f"a straight has at most 13 cards: {spell(cards)}")
    if fixed and len(set(anchors)) < len(anchors):
        raise _not_a_meld(cards)

    refusals: list[IllegalMove] = []

    def legal(attempts: list[Meld]) -> list[Meld]:
        found = []
        for meld in attempts:
            try:
                check_meld(meld, rules)
                found.append(meld)
            except IllegalMove as refusal:
                refusals.append(refusal.with_traceback(None))
        return found

    anchors = anchors[:1] if fixed else list(dict.fromkeys(anchors))
    found = legal([_as_listed(order, anchor) for order in (cards, cards[::-1]) for anchor in anchors])
    if found:
        found = [min(found, key=lambda meld: len(meld.wild_places))]
    else:
        suits = dict.fromkeys(anchor[1] for anchor in anchors)
        found = legal([_arranged(cards, rank, suit) for suit in suits for rank in RANKS])
    if found and len(cards) < shortest:
        raise IllegalMove(Reason.MELD_TOO_SHORT, f"a straight has at least {shortest} cards: {spell(cards)}")
    if len(found) > 1:
        raise IllegalMove(
            Reason.AMBIGUOUS_STRAIGHT,
            f"{spell(cards)} could be {spell(found[0].cards)} or {spell(found[1].cards)}: list it low to high",
        )
    if not found:
        telling = (Reason.TOO_MANY_WILDS, Reason.TURNS_CORNER)
        raise next((r for reason in telling for r in refusals if r.reason == reason), _not_a_meld(cards))
    return found[0]


def _as_listed(cards: tuple[Card, ...], anchor: Card) -> Meld:
    rank = RANKS[(RANKS.index(anchor[0]) - cards.index(anchor)) % len(RANKS)]
    return Meld(id=0, seat=0, kind="straight", cards=cards, rank=rank, suit=anchor[1])


def _arranged(cards: tuple[Card, ...], rank: str, suit: str) -> Meld:
    """The cards over the places from `rank` up: each in its own place if it has one, the rest in the gaps."""
    places = [RANKS[(RANKS.index(rank) + place) % len(RANKS)] + suit for place in range(len(cards))]
    spare = list(cards)
    for card in places:
        if card in cards:
            spare.remove(card)
    laid = tuple(card if card in cards else spare.pop(0) for card in places)
    return Meld(id=0, seat=0, kind="straight", cards=laid, rank=rank, suit=suit)
