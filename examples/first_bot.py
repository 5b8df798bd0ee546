from continental_bots import BotView, Discard, LayDown, LayOff, Move, Prompt, moves


def greedy(view: BotView, prompt: Prompt) -> Move:
    if prompt.kind == "play":
        if melding := [move for move in prompt.moves if isinstance(move, LayDown | LayOff)]:
            return melding[0]
        return min(
            moves.listed(prompt, Discard),
            key=lambda move: (view.distance(view.hand_without(move.card)), -view.points(move.card)),
        )
    card = view.offered
    wanted = bool(view.fits(card)) if view.down else view.distance(view.hand_with(card)) < view.distance()
    if prompt.kind == "draw":
        return moves.draw(prompt, "discard" if wanted else "stock")
    return moves.may_i(prompt) if wanted and not view.down else moves.pass_(prompt)
