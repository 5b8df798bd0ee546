from continental_bots import BotView, Move, Prompt, house, moves


def choosy(view: BotView, prompt: Prompt, most_cards: int = 16) -> Move:
    """Plays as `normal` does, but claims nothing once it holds `most_cards`."""
    if prompt.kind == "may_i" and len(view.hand) >= most_cards:
        return moves.pass_(prompt)
    return house.normal(view, prompt)
