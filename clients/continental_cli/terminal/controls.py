"""What each key does to the hand, and which moves come of it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rich.text import Text

from continental_bots import moves
from continental_cli.narration import card_name
from continental_cli.terminal import claims, paint
from continental_cli.terminal.hand import Hand, ways_to_meld
from continental_cli.wording import own_words
from continental_client import Table
from continental_protocol import events as ev
from continental_protocol.commands import Discard, LayDown, LayOff, Move, Swap
from continental_protocol.frames import Prompt, PromptKind, Snapshot, Update
from continental_rules.cards import RANKS, Card
from continental_rules.melds import Meld, fits, swap_place
from continental_rules.reading import have_parts, read_contract
from continental_rules.refusals import IllegalMove
from continental_rules.ruleset import Contract, RuleSet

_TO_SPARE = {"discard": " with a card left to discard", "lay_off": " without leaving one card that cannot be laid off"}


@dataclass
class Option:
    """`meld` is the id of the one on the table that it would change."""

    label: Text
    act: Callable[[], object]
    meld: int | None = None


@dataclass
class Question:
    """Enter takes the chosen option. A question about the `prompt` with some id lapses with it."""

    title: Text
    options: list[Option]
    prompt: int | None = None
    chosen: int = 0

    @property
    def option(self) -> Option:
        return self.options[self.chosen]


class Controls:
    """`notice` answers the last key, until the prompt changes. `news` tells how a claim went, until the next key."""

    def __init__(self, table: Table, send: Callable[[Move], object]) -> None:
        self.table = table
        self.rules = table.view.rules
        self.hand = Hand(self.rules)
        self.question: Question | None = None
        self.notice = Text()
        self.news = Text()
        self._send = send
        self._claimed = False  # whether the player asked for the latest card on offer
        self._guard = claims.OfferGuard()

    @property
    def prompt(self) -> Prompt | None:
        prompt = self.table.prompt
        return prompt if prompt and prompt.moves else None

    @property
    def down(self) -> bool:
        place = self.table.seat is not None and self.table.view.seats[self.table.seat]
        return bool(place and place.down)

    @property
    def contract(self) -> Contract:
        return self.table.view.contract or self.rules.contract(1)

    @property
    def draft_is_complete(self) -> bool:
        return len(self.hand.draft) == len(self.contract.parts)

    def additions(self, card: Card | None = None) -> list[LayOff | Swap]:
        """The lay-offs and swaps open now, for one card or for all."""
        listed = self.prompt.moves if self.prompt else []
        return [move for move in listed if isinstance(move, LayOff | Swap) and card in (None, move.card)]

    def refuse(self, message: str) -> None:
        self.notice = _bad(message)

    def refuse_by_rule(self, message: str) -> None:
        """For a message without players' names, which is put in the game's own words."""
        self.refuse(own_words(message, self.rules))

    def came_too_late(self, move: Move) -> None:
        lost = self.table.prompt and self.table.prompt.lost
        if lost and lost.prompt == move.prompt:
            self.refuse(claims.why_lost(lost, self.table.view))
        else:
            self.refuse("too late: the game had moved on")

    # Following the table.

    def follow(self, frame: Snapshot | Update) -> None:
        view = self.table.view
        self._guard.follow(self.table)
        if view.rules != self.rules:
            self.rules, self.hand = view.rules, Hand(view.rules)
        events = frame.events if isinstance(frame, Update) else []
        if isinstance(frame, Snapshot) or any(isinstance(event, ev.DealStarted) for event in events):
            self.hand.deal(view.hand or [], "suit" if view.contract and view.contract.straights else "rank")
            self.news, self._claimed = Text(), bool(view.window and self.table.seat in view.window.claims)
        if frame.prompt:
            self.notice = Text()
        if self.down:
            self.hand.draft = []
        self.hand.update(view.hand or [])
        for event in events:
            self._see(event)
        if frame.prompt and frame.prompt.lost and self._claimed:
            self.news = _bad(claims.why_lost(frame.prompt.lost, view))
        if self.question and self.question.prompt not in (None, self.prompt and self.prompt.id):
            self.question = None

    def _see(self, event: ev.AnyEvent) -> None:
        seat = self.table.seat
        match event:
            case ev.WindowOpened():
                self._claimed = False
            case ev.MayIClaimed() if event.seat == seat:
                self._claimed = True
            case ev.MayIGranted() if event.seat == seat:
                self.news = Text(f"{card_name(event.card)} is yours.", f"bold {paint.GOOD}")
            case ev.Drew(source="penalty", card=str(card)):
                self.news.append(f" Penalty: {card_name(card)}.")
            case ev.Discarded() if event.seat == seat:
                self.hand.forget_new()
            case ev.LaidDown() if event.seat == seat:
                self.hand.undo()
            case ev.TimedOut() if event.seat == seat:
                self.news = _bad("your time ran out, so the table moved for you")
            case ev.DealEnded():
                self.news = Text()

    # Keys.

    def draw(self, take: bool) -> None:
        if prompt := self._expect("draw"):
            self._send(moves.draw(prompt, "discard" if take else "stock"))

    def answer_offer(self, claim: bool) -> None:
        if self.prompt and self.prompt.kind == "may_i":
            if claim and (objection := self._guard.objection()):
                self.refuse(objection)
                return
            self._guard.answered()
            self._claimed = self._claimed or claim
            self._send(moves.may_i(self.prompt) if claim else moves.pass_(self.prompt))
        elif claim:
            self.refuse(claims.why_no_claim(self.table))

    def pick(self) -> None:
        if self.down:
            self.refuse("you are down, so there are no more melds to build: Enter lays off a card")
        elif slot := self.hand.current:
            slot.picked = not slot.picked

    def enter(self) -> None:
        if self.down:
            self._add_to_meld()
        elif self.hand.picked:
            self._build_meld()
        elif self.draft_is_complete:
            self.lay_down()
        else:
            self.refuse("pick the cards of a meld with Space first, or discard with D")

    def lay_down(self) -> None:
        """Offers the player's own melds if they are complete, and otherwise the table's suggestion."""
        if self.down:
            self.refuse("you are already down: Enter lays off the card under the cursor")
        elif prompt := self._expect("play"):
            if self.draft_is_complete:
                self._ask_lay_down(prompt, self.hand.draft)
            elif offered := moves.listed(prompt, LayDown):
                self._ask_lay_down(prompt, read_contract(offered[0].melds, self.contract, self.rules))
            else:
                whole = self.rules.all_at_once(self.table.view.deal or 1)
                rest = " with every card used" if whole else _TO_SPARE.get(self.rules.last_card, "")
                self.refuse_by_rule(f"your hand does not make {self.contract}{rest}")

    def discard(self) -> None:
        prompt, slot = self._expect("play"), self.hand.current
        if prompt and not moves.listed(prompt, Discard) and self.down:
            self.refuse("at this table the last card is laid off, never discarded: press Enter")
        elif prompt and not moves.listed(prompt, Discard):
            self.refuse("you hold the contract, and at this table you must lay it down: press L")
        elif prompt and slot:
            title = Text.assemble("Discard ", paint.face(slot.card, self.rules), " ?")
            label = Text(self._warning(prompt, slot.card), paint.ACCENT)
            self._ask(prompt, title, [Option(label, partial(self._send, moves.discard(prompt, slot.card)))])

    # What the keys lead to.

    def _expect(self, kind: PromptKind) -> Prompt | None:
        now = self.prompt.kind if self.prompt else "wait"
        if now == kind:
            return self.prompt
        reasons = {"draw": "draw first: S from the stock, or T to take the discard", "play": "you have drawn already"}
        waiting = self.table.view.turn == self.table.seat
        self.refuse(
            reasons.get(now, "your card comes when the others have answered" if waiting else "it is not your turn")
        )
        return None

    def _ask(self, prompt: Prompt | None, title: Text, options: list[Option]) -> None:
        self.question = Question(title, options, prompt.id if prompt else None)

    def _ask_lay_down(self, prompt: Prompt, melds: list[Meld]) -> None:
        move = moves.lay_down(prompt, [meld.cards for meld in melds])
        self._ask(prompt, Text("Lay down?"), [Option(paint.melds(melds), partial(self._send, move))])

    def _build_meld(self) -> None:
        try:
            found = ways_to_meld(self.hand.picked, self.rules, self.contract)
        except IllegalMove as refusal:
            return self.refuse_by_rule(refusal.message)
        exact = self.rules.exact_melds(self.table.view.deal or 1)
        ways = [meld for meld in found if have_parts([*self.hand.draft, meld], self.contract, exact)]
        ways.sort(key=lambda meld: RANKS.index(meld.rank))
        if not ways:
            size = f" of {len(found[0].cards)}" * (exact or bool(self.contract.melds))
            self.refuse_by_rule(f"that is a {found[0].kind}{size}, and {self.contract} leaves no room for it")
        elif len(ways) == 1:
            self._set_aside(ways[0])
        else:
            options = [Option(_with_range(meld, self.rules), partial(self._set_aside, meld)) for meld in ways]
            self._ask(self.prompt, Text("Where does the wild go?"), options)
        return None

    def _set_aside(self, meld: Meld) -> None:
        if sorted(self.hand.picked) == sorted(meld.cards):  # a timeout may have taken one meanwhile
            self.hand.set_aside(meld)
        if self.draft_is_complete and self.prompt and self.prompt.kind == "play":
            self.lay_down()

    def _add_to_meld(self) -> None:
        prompt, slot = self._expect("play"), self.hand.current
        if not (prompt and slot):
            return
        ways = self.additions(slot.card)
        if not ways:
            self.refuse(self._why_no_lay_off(slot.card))
        elif len(ways) == 1 and isinstance(ways[0], LayOff):
            self._send(ways[0])
        else:
            options = [Option(self._outcome(move), partial(self._send, move), move.meld) for move in ways]
            self._ask(prompt, Text.assemble("Where does ", paint.face(slot.card, self.rules), " go?"), options)

    def _outcome(self, move: LayOff | Swap) -> Text:
        view = self.table.view
        meld = view.melds[move.meld]
        owner = "your" if meld.seat == self.table.seat else f"{paint.name(view, meld.seat, 10)}'s"
        if isinstance(move, LayOff):
            where = f"{move.end} end of" if move.end else "on"
            return Text.assemble(f"{where} {owner}  ", paint.meld(meld.extended(move.card, move.end)))
        place = swap_place(meld, move.card, self.rules)
        assert place is not None
        swapped = paint.meld(meld.replaced(place, move.card))
        return Text.assemble(f"swap for {card_name(meld.cards[place])} in {owner}  ", swapped)

    def _warning(self, prompt: Prompt, card: Card) -> str:
        if len(self.table.view.hand or ()) == 1:
            return "It is your last card: you go out."
        if self.additions(card):
            return "It fits a meld: you could lay it off instead."
        if moves.listed(prompt, LayDown):
            return "You could lay down first."
        return "It is wild." if card in self.rules.wild_cards else "That ends your turn."

    def _why_no_lay_off(self, card: Card) -> str:
        view = self.table.view
        if len(view.hand or ()) == 1 and self.rules.last_card == "discard":
            return "your last card has to be discarded: D goes out"
        if not any(card in fits(meld, self.rules) for meld in view.melds):
            return f"no meld on the table takes {card}"
        if view.went_down_this_turn and self.rules.lay_off == "later":
            return "at this table you add to melds from your next turn on"
        return "your other card fits nowhere, and at this table the last card is never discarded"


def _bad(message: str) -> Text:
    return Text(paint.sentence(message), f"bold {paint.BAD}")


def _with_range(meld: Meld, rules: RuleSet) -> Text:
    if meld.kind == "trio":
        return Text.assemble(paint.meld(meld), (own_words("  as a trio", rules), paint.DIM))
    low, high = card_name(meld.card_at(0)), card_name(meld.card_at(len(meld.cards) - 1))
    return Text.assemble(paint.meld(meld), (f"  from {low} to {high}", paint.DIM))
