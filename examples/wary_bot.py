from continental_bots import AnyEvent, Bot, BotView, Discard, Move, Prompt, house, moves
from continental_protocol.events import DealStarted, Drew, MayIGranted


class Wary(Bot):
    """Plays as `normal` does, but would rather not feed the next player a rank that they have picked up."""

    def __init__(self) -> None:
        self.picked_up: set[tuple[int, str]] = set()

    def see(self, event: AnyEvent) -> None:
        match event:
            case DealStarted():
                self.picked_up.clear()
            case MayIGranted(seat, card) | Drew(seat, "discard", str(card)):
                self.picked_up.add((seat, card[0]))

    def choose(self, view: BotView, prompt: Prompt) -> Move:
        move = house.normal(view, prompt)
        left = (view.seat + 1) % view.rules.players
        if isinstance(move, Discard) and (left, move.card[0]) in self.picked_up:
            for other in moves.listed(prompt, Discard):
                spare = view.distance(view.hand_without(other.card)) == view.distance()
                if spare and not view.is_wild(other.card) and (left, other.card[0]) not in self.picked_up:
                    return other
        return move
