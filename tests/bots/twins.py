"""The compiled core and the real table, playing the same game."""

from contextlib import contextmanager
from unittest.mock import patch

from continental_bots import Discard, LayDown, moves
from continental_bots.core import playing, state
from continental_bots.core.actions import LAY_DOWN, Actions
from continental_bots.local_table import LocalTable
from continental_rules.cards import ALL_CARDS
from continental_rules.search.bags import JOKER
from continental_rules.shuffle import Shuffler
from continental_table.prompts import prompt_for

SHORT_STOCK = {"packs": 1, "penalty_cards": 2}  # for three players, so that the stock is soon renewed


def names(numbers):
    return [ALL_CARDS[number] for number in numbers]


def cards_in(bag):
    layers = [int(bag[layer]) for layer in ("one", "two", "three", "four")]
    plain = [card for layer in layers for card in range(JOKER) if layer >> card & 1]
    return sorted(names(plain + [JOKER] * bag["jokers"]))


class Twins:
    """The core moves first, and the table is given its cut and its shuffles. Use `twins` to make them."""

    def __init__(self, rules, seed):
        self.rules, self.actions = rules, Actions(rules)
        self.games = playing.new_games(rules, 1, seed)
        self.games["seats"]["control"] = state.AGENT
        self.game = self.games[0]
        self.local = LocalTable(rules, seed, [f"Seat {seat}" for seat in range(rules.players)])
        self.table = self.local.table

    @property
    def seat(self):
        return int(self.game["to_move"])

    @property
    def view(self):
        return self.local.views[self.seat]

    @property
    def prompt(self):
        return prompt_for(self.table, self.seat)

    def decisions(self):
        """Stops at each decision of a game; the caller then calls `move`."""
        for _ in self.rules.contracts:
            playing.play(self.games, playing.NEXT_DEAL)
            self.local.deal()
            while self.game["phase"] != state.OVER:
                yield

    def move(self, action):
        """Takes an action or `HOUSE` in the core, and the same move at the table, which it gives."""
        seat, prompt, melds = self.seat, self.prompt, int(self.game["meld_count"])
        playing.play(self.games, action)
        action = self.game["last_action"]
        if action == LAY_DOWN:
            laid = self.game["melds"][melds : self.game["meld_count"]]
            move = moves.lay_down(prompt, [names(meld["cards"][: meld["size"]]) for meld in laid])
        else:
            (move,) = [move for move in prompt.moves if self.actions.number(move) == action]
        self.local.move(seat, move)
        return move

    def lively_action(self, chance):
        """A legal action at random, leaning to those that bring the deal nearer its end."""
        listed = self.prompt.moves
        melding = [move for move in listed if not isinstance(move, Discard)]
        if self.prompt.kind == "play" and melding and (chance.random() < 0.7 or isinstance(melding[0], LayDown)):
            listed = melding
        return self.actions.number(chance.choice(listed))

    def shuffled(self, cards):
        """The core's stock keeps the cards that have been drawn from it above its top."""
        order = names(self.game["stock"][: len(cards)][::-1])
        assert sorted(order) == sorted(cards)
        return order


@contextmanager
def twins(rules, seed):
    def cut(*_):
        return ["JK" if seat == pair.game["dealer"] else "2C" for seat in range(rules.players)]

    def shuffle(_, cards, *__):
        return pair.shuffled(cards)

    with patch.multiple(Shuffler, cut=cut, deck=shuffle, restock=shuffle):
        pair = Twins(rules, seed)
        yield pair
