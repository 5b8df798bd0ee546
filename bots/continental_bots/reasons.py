"""Why one move is better than another, as a fact about the position that a player can check."""

from collections.abc import Iterator

from continental_bots.expert.judgement import cards_kept
from continental_bots.view import BotView
from continental_protocol.commands import Discard, Draw, LayDown, LayOff, MayI, Move, Swap
from continental_protocol.frames import Explanation, Prompt
from continental_rules.cards import RANKS, Card, has_rank
from continental_rules.usefulness import cards_lacking


def why_better(view: BotView, choice: Move, played: Move) -> Explanation | None:
    """What `played` cost or risked that `choice` did not, if the position shows it. Laying down is never faulted."""
    match choice, played:
        case _, LayDown():
            return None
        case MayI() | Draw(source="discard"), _:
            return _why_take(view, is_claim=isinstance(choice, MayI))
        case _, MayI() | Draw(source="discard"):
            return _why_leave(view, is_claim=isinstance(played, MayI))
        case LayDown(), _:
            return _why_lay_down(view, choice)
        case Discard(), Discard():
            return next(_faults_of_discard(view, played.card, choice.card), None)
        case LayOff() | Swap(), Discard():
            return _why_add(view, choice)
        case LayOff() | Swap(), LayOff() | Swap():
            more = cards_kept(view, played) - cards_kept(view, choice)
            return Explanation("sheds_more", count=more) if more > 0 else None
    return None


def why_chosen(view: BotView, prompt: Prompt, choice: Move) -> Explanation:
    """What speaks for a hint. That may be a fact too slight to call the other move a mistake."""
    is_claim = prompt.kind == "may_i"
    match choice:
        case MayI() | Draw(source="discard"):
            if why := _why_take(view, is_claim):
                return why
            if count := _companions(view, view.offered):
                return Explanation("goes_with", view.offered, count)
            return _why_gamble(view, draws=is_claim and view.rules.penalty_cards > 0)
        case LayDown():
            return _why_lay_down(view, choice)
        case LayOff() | Swap():
            return _why_add(view, choice)
        case Discard():
            return _why_discard(view, prompt, choice.card)
    if why := _why_leave(view, is_claim):
        return why
    if is_claim and view.rules.penalty_cards:
        return Explanation("penalty", view.offered, view.rules.penalty_cards)
    if not (view.down or view.distance()):
        return Explanation("has_contract", view.offered)
    return _why_gamble(view, draws=not is_claim)


def _why_gamble(view: BotView, draws: bool) -> Explanation:
    """For a move that the card on offer does not explain. It `draws` if it brings a card from the stock."""
    ways = _ways(view, view.hand) if draws and not view.down else 0
    return Explanation("from_stock", count=ways) if ways else Explanation("close")


def _why_take(view: BotView, is_claim: bool) -> Explanation | None:
    card = view.offered
    if view.is_wild(card):
        return Explanation("wild", card)
    if not view.down and (short := view.distance(view.hand_with(card))) < view.distance():
        return Explanation("nearer", card, short)
    if is_claim and not view.down and (lacking := cards_lacking(len(view.hand), view.deal, view.rules)):
        return Explanation("too_few_cards", count=lacking)
    if (view.down or not view.distance()) and (owner := _meld_owner(view, card)) is not None:
        return Explanation("fits", card, seat=owner)
    if not view.down and (more := _ways(view, view.hand_with(card)) - _ways(view, view.hand)) > 0:
        return Explanation("more_ways", card, more)
    return None


def _why_leave(view: BotView, is_claim: bool) -> Explanation | None:
    card = view.offered
    if view.is_wild(card):
        return None
    if view.down or not (is_claim or view.distance()):
        is_idle = _meld_owner(view, card) is None and (view.down or not _companions(view, card))
        return Explanation("fits_nowhere", card, points=view.points(card)) if is_idle else None
    if view.distance(view.hand_with(card)) < view.distance():
        return None
    if not is_claim:
        return Explanation("no_nearer", card)
    if cards_lacking(len(view.hand), view.deal, view.rules):
        return None
    return Explanation("dead_weight", card, 1 + view.rules.penalty_cards)


def _why_lay_down(view: BotView, move: LayDown) -> Explanation:
    return Explanation("unloads", points=view.points(*(card for meld in move.melds for card in meld)))


def _why_add(view: BotView, move: LayOff | Swap) -> Explanation:
    if isinstance(move, Swap):
        return Explanation("frees_wild", move.card)
    return Explanation("unloads", points=view.points(move.card))


def _why_discard(view: BotView, prompt: Prompt, card: Card) -> Explanation:
    if len(view.hand) == 1:
        return Explanation("goes_out", card)
    if any(isinstance(move, LayDown) for move in prompt.moves):
        return Explanation("holds_back")
    if not view.down and view.distance(view.hand_without(card)) == view.distance():
        return Explanation("spare", card, points=view.points(card))
    return Explanation("costly", card, points=view.points(card))


def _faults_of_discard(view: BotView, card: Card, better: Card) -> Iterator[Explanation]:
    """The weightiest first."""
    if view.is_wild(card) and not view.is_wild(better):
        yield Explanation("wild", card)
    without, without_better = view.hand_without(card), view.hand_without(better)
    further = 0 if view.down else view.distance(without) - view.distance(without_better)
    if further > 0:
        yield Explanation("needed", card)
    is_rival_down = any(rival.down for rival in view.opponents)
    if is_rival_down and (owner := _meld_owner(view, card)) is not None and not view.fits(better):
        yield Explanation("feeds", card, seat=owner)
    if (collector := _collector(view, card)) is not None and _collector(view, better) is None:
        yield Explanation("collected", card, seat=collector)
    if not view.down and not further and (more := _ways(view, without_better) - _ways(view, without)) > 0:
        yield Explanation("more_ways", card, more)
    if (view.down or is_rival_down) and view.points(better) > view.points(card):
        yield Explanation("costly", better, points=view.points(better))


def _meld_owner(view: BotView, card: Card) -> int | None:
    """The seat of a meld that takes the card."""
    return next((view.melds[meld].seat for meld, _ in view.fits(card)), None)


def _collector(view: BotView, card: Card) -> int | None:
    """A rival who still needs a trio, and was seen to take this rank."""
    for seat, place in enumerate(view.seats):
        needs_trio = view.contract.trios and seat != view.seat and not place.down
        if needs_trio and any(has_rank(card, held[0]) and not view.is_wild(held) for held in view.known(seat)):
            return seat
    return None


def _companions(view: BotView, card: Card) -> int:
    """How many natural cards in the hand could be beside this one, or one further off, in a meld of the contract."""

    def places(one: Card) -> tuple[int, ...]:
        return (0, len(RANKS)) if one[0] == "A" else (RANKS.index(one[0]),)

    def is_companion(held: Card) -> bool:
        if held[0] == card[0]:
            return view.contract.trios > 0
        is_near = any(abs(own - other) <= 2 for own in places(card) for other in places(held))
        return view.contract.straights > 0 and held[1] == card[1] and is_near

    return sum(is_companion(held) for held in view.hand if not view.is_wild(held))


def _ways(view: BotView, hand: list[Card]) -> int:
    """How many different cards, wilds apart, would bring this hand nearer to the contract."""
    short = view.distance(hand)
    naturals = set(view.rules.deck) - view.rules.wild_cards
    return sum(view.distance([*hand, card]) < short for card in naturals) if short else 0
