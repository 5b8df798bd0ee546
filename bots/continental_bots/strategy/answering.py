"""From a view and a prompt to a house bot's move."""

from continental_bots.core.actions import HOUSE
from continental_bots.core.loading import load_in_play, load_prompt, load_table, new_game
from continental_bots.core.state import Game
from continental_bots.strategy.appraisal import appraise
from continental_bots.strategy.policy import choose, routine
from continental_bots.strategy.shedding import improve_layout
from continental_bots.strategy.weights import Weights
from continental_protocol.commands import LayDown, Move
from continental_protocol.frames import Prompt
from continental_protocol.view import View
from continental_rules.cards import ALL_CARDS, Card
from continental_rules.deal import Deal
from continental_rules.memory import Memory
from continental_rules.refusals import IllegalMove

# Each seat's last game, whose appraisal of the hand often still holds. One that is in use is not here.
_last_games: dict[int, Game] = {}


def answer(view: View, seat: int, prompt: Prompt, weights: Weights) -> Move:
    if len(prompt.moves) == 1:
        return improved(prompt.moves[0], view, seat)
    game = _last_games.pop(seat, None) or Game()
    load_table(game, view, seat)
    listed = load_prompt(game, view, prompt)
    if (action := routine(game)) == HOUSE:
        game.seats[seat].weights = weights
        if weights.outs:
            load_in_play(game, view)
        action = choose(game)
    _last_games[seat] = game
    return improved(listed.get(action, prompt.moves[0]), view, seat)


def improved(move: Move, view: View, seat: int) -> Move:
    """The move, or in place of a listed lay-down the one that sheds most."""
    if isinstance(move, LayDown):
        return LayDown(move.table, move.prompt, best_lay_down(view, seat) or move.melds)
    return move


def best_lay_down(view: View, seat: int) -> list[list[Card]] | None:
    """For a seat that is not down, the lay-down that leaves least after the lay-offs. None if none is legal."""
    rules, deal = view.rules, own_turn(view)
    listed = next(iter(deal.lay_downs(rules)), None)
    if not listed or rules.all_at_once(deal.number):
        return listed
    game = new_game(rules)
    load_table(game, view, seat)
    appraise(game, game.seats[seat].hand, game.scratch.whole, False)
    improve_layout(game)
    layout = [game.layout[index] for index in range(game.search.part_count)]
    melds = [[ALL_CARDS[card] for card in meld.cards[: meld.size]] for meld in layout]
    try:
        deal.check_lay_down(melds, rules)
    except IllegalMove:
        return listed  # With many wilds, a list may read as another meld than the one planned.
    return melds


def own_turn(view: View) -> Deal:
    """As much of a deal as the rules need to judge a lay-down from the view's hand."""
    number = view.deal or 1
    return Deal(number, 0, view.rules.contract(number), [view.hand or []], [], [], 0, [], Memory([]), view.melds)
