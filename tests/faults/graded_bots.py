"""Twelve bots of different strengths: house bots that throw a share of their discards at random."""

import random

from continental_bots import Discard, house, moves

# By handle: the level, and the share.
GRADES = {
    f"{level}-{percent}": (level, percent / 100)
    for level, percents in (("strong", (0, 10)), ("normal", (0, 5, 10, 15, 20, 30)), ("easy", (0, 10, 20, 30)))
    for percent in percents
}


def graded(view, prompt, level="normal", share=0.0):
    move = house.LEVELS[level](view, prompt)
    return random.choice(moves.listed(prompt, Discard)) if type(move) is Discard and random.random() < share else move
