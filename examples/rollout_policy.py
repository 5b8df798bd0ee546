from continental_bots import BotView, Move, Prompt
from continental_bots.search import rollouts
from continental_bots.search.policies import HOUSE, MAY_I, PASS, Game, size


def modest(game: Game) -> int:
    """Never claims with 15 cards in hand, and leaves all else to `normal`."""
    if game.phase == MAY_I and size(game.seats[game.to_move].hand) >= 15:
        return PASS
    return HOUSE


def fewest_points(view: BotView, prompt: Prompt) -> Move:
    points = rollouts(view, prompt.moves, count=50, policy=modest)
    return prompt.moves[int(points[:, :, view.seat].mean(axis=1).argmin())]
