"""Tables played without a server: random rule sets, random play, and the log that it leaves."""

import random
from collections import Counter
from contextlib import suppress

from continental_protocol import commands as cmd
from continental_protocol.errors import Refused
from continental_rules.options import make_rules
from continental_rules.refusals import BadRules
from continental_table import entries as log
from continental_table.prompts import prompt_for
from continental_table.setup import first_entry
from continental_table.table import Duplicate, Table

START = 1_800_000_000_000
NAMES = ("Ana", "Björn", "Chen", "Dara", "Eli", "Fay", "Gus", "Hana")


class LoggedTable:
    """A table with its log and a clock."""

    def __init__(self, secret="5ec7e7" * 10 + "abcd", **options):
        setup = first_entry(cmd.CreateTable(**options), secret, creator="id-of-creator", rematch="id-of-rematch")
        self.table = Table.create("Table1", setup, START)
        self.rules = setup.rules
        self.now = START
        self.log = [(START, setup)]

    def apply(self, entry):
        self.log.append((self.now, entry))
        return self.table.apply(entry, self.now)

    def offer(self, entry):
        """As the fold takes an entry: one that is refused makes no step."""
        try:
            return self.apply(entry)
        except (Refused, Duplicate):
            return None

    def prompt(self, seat):
        return prompt_for(self.table, seat)


def joining(seat, entropy=None):
    return log.Joined(f"id-of-{seat}", NAMES[seat], seat, entropy)


def random_options(rng, deals=2):
    """The options of a valid rule set, each one chosen at random."""
    while True:
        options = {
            "players": rng.randint(2, 8),
            "hand_size": rng.randint(6, 13),
            "contracts": [{"trios": rng.randint(0, 2), "straights": rng.randint(0, 2)} for _ in range(deals)],
            "points": {"joker": rng.randint(0, 50), "face": rng.randint(0, 20)},
            "wilds": [kind for kind in ("jokers", "red_aces", "twos") if rng.random() < 0.7],
            "wild_cap": rng.choice(["half", "fewer", "one", "any"]),
            "swap_wilds": rng.choice(["never", "straights", "any"]),
            "lay_off": rng.choice(["same_turn", "later"]),
            "may_i": rng.choice(["arrival", "arrival", "seat_order", "seat_order", "off"]),
            "claims_per_deal": rng.choice([None, 1, 3]),
            "penalty_cards": rng.randint(0, 3),
            "stock": rng.choice(["turned", "reshuffled"]),
        }
        flags = "turn_corner must_lay_down last_deal_all_at_once discarder_may_claim claim_when_down"
        options |= {flag: rng.random() < 0.5 for flag in flags.split()}
        try:
            make_rules(options | {"may_i": "off"})  # so that each contract fits in a hand as it is dealt
        except BadRules:
            continue
        return options | {"going_out_bonus": rng.choice([0, 0, 10])}


def random_newer_options(rng, deals=2):
    """The same with melds of other sizes, rules for single deals, and the options that came with them."""

    def deal():
        terms = [f"a {rng.choice(['set', 'run'])} of {rng.choice([3, 3, 4, 5])}" for _ in range(rng.randint(1, 2))]
        return {
            "melds": ", ".join(terms),
            "claims_per_deal": rng.choice([None, 0, 2]),
            "all_at_once": rng.random() < 0.2,
        }

    while True:
        options = random_options(rng) | {
            "hand_size": rng.randint(4, 9),
            "contracts": [deal() for _ in range(deals)],
            "last_card": rng.choice(["discard", "either", "lay_off", "lay_off"]),
            "claims_per_game": rng.choice([None, 2]),
        }
        options |= {flag: rng.random() < 0.5 for flag in ("cap_lay_offs", "extra_cards", "take_when_down")}
        with suppress(BadRules):
            make_rules(options)
            return options


def random_move(rng, game, seat):
    """A listed move, leaning to those that bring the deal nearer its end."""
    moves = game.prompt(seat).moves
    melding = [move for move in moves if isinstance(move, cmd.LayDown | cmd.LayOff | cmd.Swap)]
    if melding and rng.random() < 0.9:
        return rng.choice(melding)
    if isinstance(moves[0], cmd.MayI):
        return moves[rng.random() < 0.8]
    if isinstance(moves[0], cmd.Draw):
        return moves[-1 if rng.random() < 0.2 else 0]
    return rng.choice(moves)


def random_entries(game, rng: random.Random):
    """Entries to the end of the game, with timeouts, absences, outages and resent moves among them.

    Moves the clock. The caller offers each entry to the table before it asks for the next.
    """
    yield log.Joined("id-of-visitor", "Visitor", 0, "gone before the start")
    yield log.Left("id-of-visitor")
    for seat in rng.sample(range(game.rules.players), game.rules.players):
        yield log.BotAdded("normal", seat) if seat == 1 else joining(seat, f"{rng.getrandbits(64):x}")
    yield from random_play(game, rng)


def random_play(game, rng: random.Random):
    table = game.table
    while table.status != "finished":
        game.now += rng.randrange(200)
        asked = [number for number, seat in enumerate(table.players) if seat.prompt_kind != "wait"]
        seat, luck = rng.choice(asked or [0]), rng.random()
        if not asked or (luck < 0.03 and table.tick_due()):
            game.now = max(game.now, table.tick_due())
            yield log.Tick()
        elif luck < 0.04 and table.timeout_due():
            game.now = max(game.now, table.timeout_due())
            active = table.game.deal.turn
            yield log.Overdue(active, random_move(rng, game, active))
        elif luck < 0.06:
            yield rng.choice([log.Restart(), log.Left(table.players[seat].player or "id-of-nobody"), game.log[-1][1]])
        elif luck < 0.2 and table.players[seat].away:
            yield log.Joined(table.players[seat].player, NAMES[seat], seat)
        else:
            made = log.BotMoved if table.players[seat].automatic else log.Moved
            yield made(seat, random_move(rng, game, seat))


def random_game(seed, /, **options):
    game = LoggedTable(f"{seed:064x}", **options)
    for entry in random_entries(game, random.Random(seed)):
        game.offer(entry)
    return game


def cards_in_play(deal):
    places = [deal.stock, deal.discards, *deal.hands, *(meld.cards for meld in deal.melds)]
    return Counter(card for place in places for card in place)
