"""Scripted players on real sockets, which set a table up for the browser and keep it company."""

import json
from itertools import count

import msgspec

from continental_bots import house
from continental_protocol.frames import AnyFrame, Error, Snapshot, Update
from continental_protocol.mirror import Mirror

PATIENCE = 60
# No clock runs out by itself, however slow the machine.
UNHURRIED = {"window_ms": 60_000, "turn_ms": 600_000, "pause_ms": 60_000, "bot_ms": 0}

_decode = msgspec.json.Decoder(AnyFrame).decode


class Player:
    def __init__(self, socket, name, token=None):
        self.socket = socket
        self.mirror = None
        self.received = []
        self._ids = count()
        welcome = self.ask(type="hello", name=name, token=token)
        self.name, self.token = welcome.name, welcome.token

    @property
    def table(self):
        return self.mirror.table

    @property
    def view(self):
        return self.mirror.view

    @property
    def asked(self):
        return self.mirror.prompt.kind if self.mirror.prompt else "wait"

    def receive(self):
        text = self.socket.recv(PATIENCE)
        self.received.append(json.loads(text))
        frame = _decode(text)
        if isinstance(frame, Snapshot):
            self.mirror = Mirror(frame)
        elif isinstance(frame, Update):
            self.mirror.apply(frame)
        return frame

    def ask(self, **command):
        number = next(self._ids)
        self.socket.send(json.dumps(command | {"id": number}))
        while (frame := self.receive()).re != number:
            pass
        assert not isinstance(frame, Error), frame
        return frame

    def create(self, timing=None, **options):
        return self.ask(type="create_table", timing=UNHURRIED | (timing or {}), **options).table

    def until(self, condition):
        while not condition():
            self.receive()

    def refresh(self):
        """Takes in every step made so far, such as the moves of this player's browser."""
        self.ask(type="join", table=self.table)
        return self.view

    def play(self, move, **fields):
        """Waits for the prompt that the move answers."""
        kind = {"draw": "draw", "may_i": "may_i", "pass": "may_i"}.get(move, "play")
        self.until(lambda: self.asked == kind)
        return self.ask(type=move, table=self.table, prompt=self.mirror.prompt.id, **fields)

    def take_and_return(self):
        """A turn that changes nothing, and waits for nobody."""
        self.play("draw", source="discard")
        self.play("discard", card=self.view.hand[-1])

    def play_as_a_bot(self):
        self.ask(**msgspec.to_builtins(house.decide("normal", self.view, self.mirror.seat, self.mirror.prompt)))


def stacked(*hands, then):
    """The options of a table where seat 0 starts and the hands are these. `then` is the upcard and the stock."""
    dealt = [card for cards in zip(*map(str.split, hands), strict=True) for card in cards]
    return {"decks": [dealt + then.split()], "dealer": len(hands) - 1}


def one_deal(*hands, then, trios=0, straights=0, **rules):
    contracts = [{"trios": trios, "straights": straights}]
    size = {"players": len(hands), "hand_size": len(hands[0].split())}
    return stacked(*hands, then=then) | {"rules": {"contracts": contracts} | size | rules}


def catch_up(players):
    """Brings everyone to the newest step that any of them has seen."""
    newest = max(player.mirror.seq for player in players)
    for player in players:
        while player.mirror.seq < newest:
            player.receive()


def play_as_bots(players, until):
    """Every seat must be one of `players`."""
    catch_up(players)
    while not until():
        if mover := next((player for player in players if player.asked != "wait"), None):
            mover.play_as_a_bot()
        else:
            players[0].receive()
        catch_up(players)


CROWDED_HANDS = (
    "2H 3H 4H 5H 9S TS JS QS 9C TC JK QC",
    "3C 4C 5C 6C 8D 9D TD JD 3S 4S AH 6S",
    "7H 8H 9H TH 2D 3D 4D 5D 9C TC JC QC",
    "5S 6S 7S 8S TH JH QH KH 4D 5D JK 7D",
)


def crowd_the_table(players):
    """From `CROWDED_HANDS`, plays on until every seat is down and seat 0 is to play with 25 cards in hand."""
    first = players[0]
    first.until(lambda: first.view.deal)

    def wants_cards(player):
        seat = player.view.seats[player.mirror.seat]
        return seat.claims_won < (12 if player is first else 1)

    while True:
        catch_up(players)
        active = players[first.view.turn]
        active.play("draw", source="stock")
        for player in (*players[1:], first):
            catch_up(players)
            if player.asked == "may_i":
                player.play("may_i" if wants_cards(player) else "pass")
        catch_up(players)
        down = active.view.seats[active.mirror.seat].down
        if active is first and down and not wants_cards(first):
            return
        if not down and len(active.view.hand) > 13:
            dealt = CROWDED_HANDS[active.mirror.seat].split()
            active.play("lay_down", melds=[dealt[:4], dealt[4:8], dealt[8:]])
        active.play("discard", card=active.view.hand[-1])
