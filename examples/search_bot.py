from continental_bots import BotView, Move, Prompt, house
from continental_bots.search import rollouts


def searcher(view: BotView, prompt: Prompt, count: int = 300) -> Move:
    """Plays as `normal` does, unless rollouts show that it is wrong about the card on offer."""
    usual = house.normal(view, prompt)
    if prompt.kind == "play" or view.down:
        return usual
    (other,) = [move for move in prompt.moves if move != usual]
    points = rollouts(view, [usual, other], count=count, seed=prompt.id)

    # What counts is the lead over the others, here by move and world.
    mine = points[:, :, view.seat]
    leads = (points.sum(axis=2) - mine) / (view.rules.players - 1) - mine

    # Both moves were tried in the same worlds, so compare them world by world, and ask for more than luck.
    gains = leads[1] - leads[0]
    luck = gains.std() / count**0.5
    return other if gains.mean() > luck / 2 else usual
