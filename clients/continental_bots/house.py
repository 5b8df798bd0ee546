"""The house bots. Each move follows from one seat's view alone, with no memory and no chance."""

from collections import Counter

from continental_bots import moves
from continental_bots.bot import Policy
from continental_bots.strategy.policy import choose
from continental_bots.strategy.weights import EASY, NORMAL, STRONG
from continental_bots.view import BotView
from continental_protocol.commands import Discard, Level, Move
from continental_protocol.frames import Prompt
from continental_protocol.view import View
from continental_rules.cards import RANKS, Card


def easy(view: BotView, prompt: Prompt) -> Move:
    return choose(view, prompt, EASY)


def normal(view: BotView, prompt: Prompt) -> Move:
    return choose(view, prompt, NORMAL)


def strong(view: BotView, prompt: Prompt) -> Move:
    return choose(view, prompt, STRONG)


LEVELS: dict[Level, Policy] = {"easy": easy, "normal": normal, "strong": strong}


def decide(level: Level, view: View, seat: int, prompt: Prompt) -> Move:
    """A legal answer to a prompt that has moves."""
    return LEVELS[level](BotView(seat, lambda: view), prompt)


def timeout_move(view: View, seat: int, prompt: Prompt) -> Move:
    """The move for a player whose time ran out: the stock, or the loneliest card. It never searches."""
    if prompt.kind != "play":
        return moves.draw(prompt, "stock") if prompt.kind == "draw" else moves.pass_(prompt)
    mine = BotView(seat, lambda: view)
    rules, contract, down, held = mine.rules, mine.contract, mine.down, set(mine.hand)
    ranks = Counter(card[0] for card in mine.hand if card not in rules.wild_cards)

    def company(card: Card) -> int:
        rank = RANKS.index(card[0])
        near = sum(RANKS[(rank + step) % len(RANKS)] + card[1] in held for step in (-2, -1, 1, 2))
        return near * bool(contract.straights) + 2 * (ranks[card[0]] - 1) * bool(contract.trios)

    def worth(move: Discard) -> tuple[bool, int, int]:
        card = move.card
        return card in rules.wild_cards, len(mine.fits(card)) if down else company(card), -rules.card_points[card]

    discards = moves.listed(prompt, Discard)
    return min(discards, key=worth) if discards else prompt.moves[0]
