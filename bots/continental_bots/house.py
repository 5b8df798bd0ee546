"""The house bots. Each move follows from one seat's view alone, with no chance."""

from collections import Counter

from continental_bots import moves
from continental_bots.bot import Policy
from continental_bots.strategy.answering import answer
from continental_bots.strategy.policy import within_reach
from continental_bots.strategy.weights import EASY, NORMAL, STRONG
from continental_bots.view import BotView
from continental_protocol.commands import Discard, Level, Move
from continental_protocol.frames import Prompt
from continental_protocol.view import View
from continental_rules.cards import Card
from continental_rules.search.loading import CARD_NUMBER, set_of


def easy(view: BotView, prompt: Prompt) -> Move:
    return answer(view._look(), view.seat, prompt, EASY)


def normal(view: BotView, prompt: Prompt) -> Move:
    return answer(view._look(), view.seat, prompt, NORMAL)


def strong(view: BotView, prompt: Prompt) -> Move:
    return answer(view._look(), view.seat, prompt, STRONG)


def expert(view: BotView, prompt: Prompt) -> Move:
    # Imported late, so that a program that seats no expert never waits for NumPy.
    from continental_bots.expert import best_move

    return best_move(view, prompt)


LEVELS: dict[str, Policy] = {"easy": easy, "normal": normal, "strong": strong, "expert": expert}


def decide(level: Level, view: View, seat: int, prompt: Prompt) -> Move:
    """A legal answer to a prompt that has moves."""
    return LEVELS[level](BotView(seat, lambda: view), prompt)


def timeout_move(view: View, seat: int, prompt: Prompt) -> Move:
    """The move for a player whose time ran out: the stock, or the loneliest card. It never searches."""
    if prompt.kind != "play":
        return moves.draw(prompt, "stock") if prompt.kind == "draw" else moves.pass_(prompt)
    mine = BotView(seat, lambda: view)
    rules, contract, down, held = mine.rules, mine.contract, mine.down, set_of(set(mine.hand) - mine.rules.wild_cards)
    ranks = Counter(card[0] for card in mine.hand if card not in rules.wild_cards)

    def company(card: Card) -> int:
        near = (held & within_reach(CARD_NUMBER[card])).bit_count()
        return near * bool(contract.straights) + 2 * (ranks[card[0]] - 1) * bool(contract.trios)

    def worth(move: Discard) -> tuple[bool, int, int]:
        card = move.card
        wild = card in rules.wild_cards
        return wild, 0 if wild else len(mine.fits(card)) if down else company(card), -rules.card_points[card]

    discards = moves.listed(prompt, Discard)
    return min(discards, key=worth) if discards else prompt.moves[0]
