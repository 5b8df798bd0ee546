from continental_bots import BotView, Move, Prompt, house, moves


def thrifty(view: BotView, prompt: Prompt) -> Move:
    """Never asks "May I?", since that puts two more cards in its hand. Otherwise it plays as `normal` does."""
    if prompt.kind == "may_i":
        return moves.pass_(prompt)
    return house.normal(view, prompt)
