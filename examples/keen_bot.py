from continental_bots import BotView, Move, Prompt, house, moves, note


def keen(view: BotView, prompt: Prompt) -> Move:
    """Claims a card that brings the contract nearer."""
    if prompt.kind == "may_i":
        now, then = view.distance(), view.distance(view.hand_with(view.offered))
        note(f"{now} short now, {then} with {view.offered}")
        return moves.may_i(prompt) if then < now and not view.down else moves.pass_(prompt)
    return house.normal(view, prompt)
