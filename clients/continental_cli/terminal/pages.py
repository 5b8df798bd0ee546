"""What can be shown in place of the table: the scores, the rules in force, and the keys."""

from itertools import groupby

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from continental_cli.narration import score_sheet
from continental_cli.terminal import paces, paint
from continental_cli.terminal.hand import position
from continental_cli.wording import own_words
from continental_protocol.view import View
from continental_rules.ruleset import RuleSet

_KEYS = (
    ("S  T", "Draw from the stock, or take the discard"),
    ("M  P", 'Ask "May I?" for the offered card, or pass'),
    ("A", "Pass every discard for the rest of the deal, or be asked again"),
    ("← → ↑ ↓", "Move the cursor; a click does too"),
    ("Space Enter", "Pick cards, then make a meld of them; Esc undoes"),
    ("L", "Lay down your own melds, or else the suggested ones"),
    ("Enter", "Once you are down: lay off or swap the card under the cursor"),
    ("D Enter", "Discard the card under the cursor"),
    ("N", "Between deals, say that you are ready for the next"),
    ("H", "Ask for a hint, against house bots alone or if the host allows it"),
    ("O  < >", "Sort by rank or suit; carry a card left or right"),
    ("C R G", "Scores, rules, game log; PgUp and PgDn scroll"),
    ("Z  X", "Pause or resume; seats, muting and the host's settings"),
    ("/  E", "Say something; send a quick reaction"),
    ("*  z  ○", "A wild card; a player who is away; one who is not connected"),
)
_WILD_CAPS = {
    "half": "Never more wilds than naturals in a meld.",
    "fewer": "Fewer wilds than naturals in a meld.",
    "one": "At most one in a meld.",
    "any": "A meld needs one natural card.",
}
_LAST_CARDS = {
    "discard": "Discard your last card.",
    "either": "Discard your last card, or meld it.",
    "lay_off": "Meld your last card. It cannot be discarded, so keep two unless both can be laid off.",
}
_SWAPS = {
    "never": "A wild stays where it is laid.",
    "straights": "Once down, you may swap one out of a straight for the card that it stands for.",
    "any": "Once down, you may swap one out of any meld for the card that it stands for.",
}


def keys(rules: RuleSet) -> RenderableType:
    return _two_columns(_KEYS, rules)


def scores(view: View) -> RenderableType:
    """The sheet, and between deals the hands that were left."""
    width = max(4, 44 // len(view.seats) - 1)
    names = [paint.name(view, seat, width) for seat in range(len(view.seats))]
    sheet = score_sheet(names, view.rules, view.scores, view.result.winners if view.result else view.winners)
    sheet.title, sheet.show_edge = None, False
    if not (ended := view.ended):
        return sheet
    hands = Grid.grid(padding=(0, 1))
    hands.add_column(no_wrap=True)
    hands.add_column(justify="right", no_wrap=True)
    for seat, hand in enumerate(ended.hands):
        left = paint.cards(sorted(hand, key=lambda card: position(card, view.rules)), view.rules)
        left.append("went out" if seat == ended.out else "", f"bold {paint.GOOD}")
        hands.add_row(Text(paint.name(view, seat, 10)), f"{ended.points[seat]:+}", left)
    why = {"stock_out": "The stock ran out.", "stalled": "Nobody drew from the stock any more."}.get(ended.reason, "")
    return Group(Text(f"Deal {ended.deal} is over. {why}", "bold"), hands, "", sheet)


def rules(view: View) -> RenderableType:
    rules = view.rules
    wilds = ", ".join(kind.replace("_", " ") for kind in rules.wilds).capitalize()
    deals = [_deal(rules, deal) for deal in range(1, len(rules.contracts) + 1)]
    sizes = " A deal can ask for other sizes." * any(plan.melds for plan in rules.contracts)
    cap = _WILD_CAPS[rules.wild_cap] + " Lay-offs may add any number." * (not rules.cap_lay_offs)
    stock_only = " Once down, you draw only from the stock." * (not rules.take_when_down)
    corner = "may" if rules.turn_corner else "may not"
    stock = "turned over once" if rules.stock == "turned" else f"reshuffled, up to {rules.restocks_per_deal} times"
    rows = [
        ("Aim", "Lay down the deal's contract, then get rid of your cards. The lowest total wins."),
        ("A turn", f"Draw, lay down or lay off if you can, and discard.{stock_only}"),
        ("Melds", f"A trio is 3 or more of a rank. A straight is 4 or more in a suit, and {corner} go K A 2.{sizes}"),
        ("Wilds", f"{wilds}. {cap} {_SWAPS[rules.swap_wilds]}" if wilds else "None."),
        ("Laying down", _laying_down(rules)),
        ("Going out", _LAST_CARDS[rules.last_card]),
        ("May I", _may_i(rules)),
        ("Stock", f"When it is empty the pile is {stock}. After that the deal ends."),
        ("Points", _points(rules)),
        ("Cards", f"{paint.count(rules.packs, 'pack')}, each with {paint.count(rules.jokers_per_pack, 'joker')}."),
        ("Deals", "\n".join(deals)),
        ("Pace", paint.sentence(paces.describe(view.timing))),
        ("Based on", rules.preset),
    ]
    return _two_columns(tuple(rows), rules)


def _deal(rules: RuleSet, deal: int) -> str:
    plan, parts = rules.contracts[deal - 1], [str(rules.contract(deal)), f"from {rules.cards_dealt(deal)} cards"]
    if plan.claims_per_deal is not None and rules.may_i != "off":
        parts.append(f"at most {paint.count(plan.claims_per_deal, 'claim')}" if plan.claims_per_deal else "no claims")
    return f"{deal}. {', '.join(parts)}{', all at once with no discard' * plan.all_at_once}"


def _laying_down(rules: RuleSet) -> str:
    when = "You must as soon as you can." if rules.must_lay_down else "You may wait."
    lay_off = "in the same turn" if rules.lay_off == "same_turn" else "from your next turn"
    last = " The last deal goes down all at once, with no discard." * rules.last_deal_all_at_once
    exact = " Lay down exactly the contract, with no extra cards." * (not rules.extra_cards)
    return f"{when}{exact} You may lay off {lay_off}.{last}"


def _may_i(rules: RuleSet) -> str:
    if rules.may_i == "off":
        return "Not played."
    first = "the first to ask" if rules.may_i == "arrival" else "the nearest in seat order who asks"
    limit = f" At most {paint.count(rules.claims_per_deal, 'claim')} a deal." if rules.claims_per_deal else ""
    limit += f" At most {paint.count(rules.claims_per_game, 'claim')} in the game." if rules.claims_per_game else ""
    return (
        f"A discard that the player in turn declines goes to {first}, with "
        f"{paint.count(rules.penalty_cards, 'penalty card')}.{limit} "
        f"The discarder {'may' if rules.discarder_may_claim else 'may not'} ask, "
        f"and a player who is down {'may' if rules.claim_when_down and rules.take_when_down else 'may not'}."
    )


def _points(rules: RuleSet) -> str:
    points = rules.points
    parts = [f"Joker: {points.joker}"] if rules.jokers_per_pack else []
    parts += [f"red ace: {points.red_ace}", f"black ace: {points.black_ace}"]
    ranks = [*map(str, range(2, 11)), *"JQK"]

    values = {rank: str(points.of(f"{'T' if rank == '10' else rank}S")) for rank in ranks}
    at_face_value = [rank for rank in ranks if values[rank] == rank]

    def worth(rank: str) -> str:
        return "face value" if rank in at_face_value and len(at_face_value) > 1 else values[rank]

    for value, group in groupby(ranks, worth):
        first, *rest = group
        parts.append(f"{first}{f'–{rest[-1]}' if rest else ''}: {value}")
    bonus = f" Laying down and going out in one turn scores -{rules.going_out_bonus}." if rules.going_out_bonus else ""
    return f"{'; '.join(parts)}.{bonus}"


def _two_columns(rows: tuple[tuple[str, str], ...], rules: RuleSet) -> Grid:
    grid = Grid.grid(padding=(0, 2))
    grid.add_column(style=paint.KEY, no_wrap=True)
    for heading, text in rows:
        heading = own_words(heading, rules)
        grid.add_row(Text(heading[0].upper() + heading[1:]), Text(own_words(text, rules)))
    return grid
