"""Positions, moves and the coach's advice in plain English. The lines are plain text: print them without markup."""

from collections.abc import Iterable

from continental_bots.coach import CLEAR_MISTAKE
from continental_bots.view import BotView
from continental_cli.narration import card_name, card_names, plain
from continental_cli.wording import own_words
from continental_protocol.commands import Discard, Draw, LayDown, LayOff, MayI, Move, Swap
from continental_protocol.frames import CoachReason, Explanation
from continental_protocol.review import Lesson
from continental_rules.cards import JOKER, RANKS, Card

_REASONS: dict[CoachReason, str] = {
    "nearer": "{card} brings the contract a card nearer",
    "more_ways": "with {card}, {count} more card{s} would bring the contract nearer",
    "wild": "{card} is wild, and can stand for any card",
    "fits": "{card} can be laid off on {whose} meld",
    "too_few_cards": "the hand is {count} card{s} too small for the contract, and only a claim makes it larger",
    "no_nearer": "{card} brings the contract no nearer, and a card from the stock might",
    "dead_weight": "{card} brings the contract no nearer, and a claim adds {count} card{s} to get rid of",
    "fits_nowhere": "{card} fits no meld, and would cost {points}",
    "penalty": "{card} comes with {count} penalty card{s}",
    "needed": "without {card}, the contract is a card further away",
    "feeds": "{card} fits {whose} meld, so a rival could lay it off",
    "collected": "{name} has taken that rank, and may need {card} for a trio",
    "costly": "{card} would cost {points} if somebody went out",
    "spare": "the contract is as near without {card}, which would cost {points}",
    "goes_out": "{card} is the last card, so this goes out",
    "holds_back": "laying down can wait, since rivals could lay off on the melds",
    "unloads": "it takes {points} out of the hand",
    "frees_wild": "{card} frees a wild, which can stand for any card",
    "sheds_more": "it gets rid of {count} more card{s} in this turn",
    "goes_with": "{card} could be in a meld with {count} card{s} of the hand",
    "has_contract": "the hand holds the contract without {card}",
    "from_stock": "it draws from the stock, and {count} different card{s} would bring the contract nearer",
    "close": "the choice is close",
}


def sorted_names(hand: Iterable[Card]) -> str:
    """By rank and then suit, with jokers last."""
    return card_names(sorted(hand, key=lambda card: (card == JOKER, RANKS.index(card[0]), card[1])))


def describe_move(move: Move, view: BotView, brief: bool = False) -> str:
    """As in "discard K♠". `view` is the one on which the move was chosen. The move need not be legal.

    If `brief`, a long meld is shown by its ends.
    """
    window = view.table_view().window
    offered = card_name(window.card) if window else "the discard"
    match move:
        case Draw():
            return f"take {offered}" if move.source == "discard" else f"leave {offered} and draw from the stock"
        case MayI():
            return own_words(f'ask "May I?" for {offered}', view.rules)
        case LayDown():
            return f"lay down {' | '.join(map(card_names, move.melds))}"
        case LayOff():
            end = f", at the {move.end} end" if move.end else ""
            return f"lay off {card_name(move.card)} on {_meld(move.meld, view, brief)}{end}"
        case Swap():
            return f"swap {card_name(move.card)} for a wild in {_meld(move.meld, view, brief)}"
        case Discard():
            return f"discard {card_name(move.card)}"
    return f"pass on {offered}"


def describe_view(view: BotView, brief: bool = False) -> list[str]:
    """What a seat sees. If `brief`, only its hand and the melds."""
    need = "down" if view.down else f"{view.distance()} short of {view.contract}" if view.distance() else "can lay down"
    lines = [f"Hand: {sorted_names(view.hand)} ({own_words(need, view.rules)})"]
    if view.melds:
        lines.append(f"Melds: {' | '.join(card_names(meld.cards) for meld in view.melds)}")
    if brief:
        return lines
    lines.append(f"Pile, top last: {card_names(view.discards) or 'empty'}")
    lines.append(f"Stock: {view.stock}" + (f", next first: {card_names(view.stock_order)}" if view.stock_order else ""))
    for seat, place in enumerate(view.seats):
        if seat != view.seat:
            known = f", seen to hold {sorted_names(view.known(seat).elements())}" if view.known(seat) else ""
            lines.append(f"Seat {seat}, {plain(place.name)}: {place.cards} in hand{', down' * place.down}{known}")
    return lines


def describe_reason(why: Explanation, view: BotView) -> str:
    """Empty for a reason that this release does not know."""
    name = "" if why.seat is None else plain(view.seats[why.seat].name)
    # A player's name goes in last, so that it is never reworded.
    return own_words(_REASONS.get(why.reason, ""), view.rules).format(
        card=why.card and card_name(why.card),
        count=why.count,
        s="s" * (why.count != 1),
        points=f"{why.points} point{'s' * (why.points != 1)}",
        name=name,
        whose="your own" if why.seat == view.seat else f"{name}'s",
    )


def describe_lesson(lesson: Lesson, view: BotView, is_worst: bool) -> list[str]:
    verdict = "a clear mistake" if lesson.disagreement > CLEAR_MISTAKE else "a doubtful move"
    verdict += ", and the worst" * is_worst
    return [
        f"Step {lesson.step}, deal {lesson.deal}: {verdict} (disagreement {lesson.disagreement:.1f})",
        *(f"  {line}" for line in describe_view(view, brief=True)),
        f"  Played: {describe_move(lesson.played, view)}",
        f"  Expert: {describe_move(lesson.choice, view)}",
        f"  Why: {describe_reason(lesson.why, view)}",
    ]


def note_lines(note: str | None) -> list[str]:
    """Each line is marked, so that a note cannot pass for a part of the game."""
    return [f"note: {plain(line)}" for line in (note or "").splitlines()]


def _meld(number: int, view: BotView, brief: bool) -> str:
    if not 0 <= number < len(view.melds):
        return f"meld {number}"
    cards = view.melds[number].cards
    return f"{card_names(cards[:2])} … {card_names(cards[-2:])}" if brief and len(cards) > 5 else card_names(cards)
