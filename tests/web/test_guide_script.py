"""The guided deal is a script in the page. Given its cards and its moves, the rules must make the same deal."""

import json

import msgspec

from continental_rules import events as ev
from continental_rules.game import Game
from continental_rules.options import make_rules
from continental_rules.ruleset import RuleSet
from continental_rules.shuffle import Shuffler
from continental_table.hiding import hide
from tests.js.node import run
from tests.web.modules import BROWSER, bundle

LEARNER = 0
# The guide does not wait for anybody to let a card go.
LEFT_OUT = (ev.Declined, ev.Passed, ev.WindowClosed)


def read_script():
    """Its rules, and all its events."""
    presets = msgspec.json.encode({"continental": make_rules({})}).decode()
    program = f"""{BROWSER}
        document.getElementById = () => ({{textContent: {json.dumps(presets)}}});
        {bundle("./guide/script", format="iife", globalName="script")}
        console.log(JSON.stringify([script.viewBefore(0, "").rules, script.eventsBefore(script.STEPS.length)]));"""
    rules, events = json.loads(run("node", "-", text=program))
    return msgspec.convert(rules, RuleSet), events


def deck_behind(events, rules):
    """The script hides the rivals' cards, but each of them is played or is left over at the end."""
    dealt, ended = events[0], events[-2]
    held = [[] for _ in ended["hands"]]
    for event in events:
        if event["type"] == "laid_down":
            held[event["seat"]] += [card for meld in event["melds"] for card in meld["cards"]]
        elif event["type"] == "discarded":
            held[event["seat"]].append(event["card"])
    held = [played + left for played, left in zip(held, ended["hands"], strict=True)]
    held[LEARNER] = dealt["hand"]
    hands = [card for cards in zip(*(cards[: rules.hand_size] for cards in held), strict=True) for card in cards]
    draws = [event for event in events if event["type"] == "drew" and event["source"] != "discard"]
    return (*hands, dealt["upcard"], *(draw.get("card") or held[draw["seat"]].pop() for draw in draws))


def make_move(game, event, made):
    """Makes the move that the event tells of. The rules leave it to their caller to see whose move it is."""
    window = game.deal.window
    match event:
        case {"type": "may_i_claimed", "seat": seat}:
            assert seat in window.undecided
            game.claim(window, seat, made)
        case {"type": "drew", "source": "discard"}:
            game.take_discard(window, made)
        case {"type": "drew" | "may_i_granted"} if window:
            game.decline(window, made)
            if game.deal.window:
                game.expire(window, made)
        case {"type": "laid_down", "melds": melds} if not window:
            game.lay_down([meld["cards"] for meld in melds], made)
        case {"type": "laid_off", "meld": meld, "card": card} if not window:
            game.lay_off(meld, card, None, made)
        case {"type": "discarded", "card": card} if not window:
            game.discard(card, 0, made)


def test_every_move_is_legal_and_the_scores_are_those_of_the_rules():
    rules, scripted = read_script()
    made = []
    game = Game.begin(rules, Shuffler(b"", (deck_behind(scripted, rules),)), scripted[0]["dealer"], 0, made)
    for event in scripted:
        make_move(game, event, made)
    shown = [event for event in hide(made, LEARNER) if not isinstance(event, LEFT_OUT)]
    assert json.loads(msgspec.json.encode(shown)) == scripted
    assert game.winners == [LEARNER]
