"""The parts of the screen that say what is going on now, and which keys answer it."""

import math

from rich.text import Text

from continental_bots import moves
from continental_cli.narration import plain, why_forfeited
from continental_cli.terminal import paces, paint
from continental_cli.terminal.board import spread
from continental_cli.terminal.controls import Controls, Question
from continental_cli.terminal.hints import has_hints
from continental_cli.terminal.table_menu import is_host
from continental_cli.wording import own_words
from continental_client import Table
from continental_protocol.commands import Discard, LayDown
from continental_protocol.result import GameOutcome
from continental_rules.window import Window

OPTIONS_SHOWN = 3
BAR_CELLS = 20
CLOCK_SHOWN_SECONDS = 600


def prompt_lines(controls: Controls, width: int) -> list[Text]:
    table, view = controls.table, controls.table.view
    clock = _clock(table, view.deadline or view.next_deal_at)
    if controls.question:
        lines = _question(controls.question)
        if view.window and controls.prompt and controls.prompt.kind == "may_i":
            clock = Text.assemble(own_words("May I? ", view.rules), _countdown(table, view.window))
    elif view.status == "waiting":
        lines = _waiting_room(table)
    elif view.status == "finished":
        lines = _result(table)
    elif table.waiting:
        names, clock = (
            ", ".join(paint.name(view, seat) for seat in table.waiting.seats),
            _clock(table, table.waiting.until),
        )
        lines = [Text(f"The game waits for {names}, whom an outage cut off.", f"bold {paint.ACCENT}")]
    elif view.paused:
        who = "You have" if view.paused_by == table.seat else f"{paint.name(view, view.paused_by or 0)} has"
        lines = [Text(f"{who} paused the game.", f"bold {paint.ACCENT}")]
        lines += [] if table.seat is None else [paint.keys(("Z", "resume"))]
    elif view.status == "between_deals":
        lines = [Text(own_words(f"Next deal: {view.rules.contract((view.deal or 0) + 1)}", view.rules), "bold")]
        lines.append(_readiness(table))
    elif is_away(table):
        lines = [Text("A house bot plays your seat while you are away.", "bold"), paint.keys(("Enter", "take it back"))]
    elif view.window:
        lines = _offer(controls, view.window)
        if view.window.undecided and not (controls.prompt and controls.prompt.kind == "draw"):
            clock = _countdown(table, view.window)
    elif controls.prompt:
        lines = [Text("Your turn", f"bold {paint.ACCENT}"), _advice(controls)]
    else:
        lines = [Text(f"{paint.name(view, view.turn or 0)} is playing.")]
    return [spread(lines[0], clock, width), *lines[1:]]


def chat_lines(draft: str, width: int) -> list[Text]:
    """The end of the line that is being typed."""
    typed = Text(plain(draft))
    while typed.cell_len > max(1, width - 6):
        typed = typed[1:]
    return [Text.assemble(("Say: ", paint.KEY), typed, "▏"), paint.keys(("Enter", "send"), ("Esc", "cancel"))]


def has_room(table: Table) -> bool:
    """Whether a watcher could sit down."""
    view = table.view
    is_free = any(not place and paint.kept_for(view, seat) is None for seat, place in enumerate(view.seats))
    return table.seat is None and view.status != "finished" and (is_free or bool(view.offered_seats))


def _waiting_room(table: Table) -> list[Text]:
    view = table.view
    if free := view.seats.count(None):
        state = f"Waiting for {paint.count(free, 'more player')}. This link invites them:"
    elif is_host(table):
        state = "Every seat is taken: S starts the game."
    else:
        state = "Waiting for the host to start the game."
    settings = f"{'Public' if view.public else 'Private'} table · {view.rules.preset} · {paces.describe(view.timing)}"
    return [Text(state, "bold"), Text(table.link, paint.KEY), Text(own_words(settings, view.rules), paint.DIM)]


def is_away(table: Table) -> bool:
    place = table.seat is not None and table.view.seats[table.seat]
    return bool(place and place.away) and table.view.status != "finished"


def key_line(controls: Controls, width: int, paging: bool, may_sit: bool) -> Text:
    table, view, status = controls.table, controls.table.view, controls.table.view.status
    always = [("C", "scores"), ("R", "rules"), ("?", "help"), ("Q", "quit")]
    now: list[tuple[str, str]] = []
    if controls.question:
        choosing = [("↑↓", "choose")] if len(controls.question.options) > 1 else []
        now, always = [*choosing, ("Enter", "confirm"), ("Esc", "cancel")], []
    elif status == "waiting" and table.seat is not None:
        now = [("B", "fill with bots")] * (None in view.seats and (is_host(table) or not view.hosted))
        now += [("S", "start")] * (is_host(table) and all(view.seats)) + [("X", "table"), ("/", "chat")]
        always = always[1:]
    elif may_sit and has_room(table):
        now = [("J", "take a seat")]
    elif status == "finished" and table.seat is not None:
        now = [("N", "new game, same company")] * (view.contest is None) + [("/", "chat")]
    elif paging:
        now = [("↑↓", "scroll"), ("Esc", "back")]
    elif status == "playing" and table.seat is not None:
        now = [("←→", "move"), ("O", "sort")] + ([] if controls.down else [("Space", "pick")])
        now += [("H", "hint")] * has_hints(table)
    return spread(paint.keys(*now), paint.keys(*always), width)


def _readiness(table: Table) -> Text:
    people = {seat: place for seat, place in enumerate(table.view.seats) if place and not (place.bot or place.away)}
    unready = [seat for seat, place in people.items() if not place.ready]
    if table.seat in unready:
        return paint.keys(("N", "ready to go on"))
    return Text(_waiting_for(table, unready))


def _waiting_for(table: Table, seats: list[int]) -> str:
    """House bots answer at once unless a person is still to, so they are named only if nobody else is."""
    people = [seat for seat in seats if (place := table.view.seats[seat]) and not (place.bot or place.away)]
    names = [paint.name(table.view, seat, 10) for seat in people or seats]
    return f"Waiting for {', '.join(names)}." if names else ""


def _question(question: Question) -> list[Text]:
    total = len(question.options)
    if total == 1:
        return [question.title.copy(), question.option.label]
    first = max(0, min(question.chosen - 1, total - OPTIONS_SHOWN))
    lines = [Text.assemble(question.title, (f"  {question.chosen + 1} of {total}", paint.DIM))]
    for number, option in enumerate(question.options[first : first + OPTIONS_SHOWN], first):
        lines.append(Text.assemble(("▶ " if number == question.chosen else "  ", paint.KEY), option.label))
    return lines


def _offer(controls: Controls, window: Window) -> list[Text]:
    table, rules = controls.table, controls.rules
    view, kind = table.view, controls.prompt and controls.prompt.kind
    card, active = paint.face(window.card, rules), paint.name(view, view.turn or 0)
    if kind == "draw":
        take = paint.keys(("S", "draw from the stock"))
        if rules.take_when_down or not controls.down:
            take = Text.assemble(take, "  ", paint.keys(("T", "take ")), card)
        return [Text("Your turn", f"bold {paint.ACCENT}"), take, _claims(table, window)]
    if view.turn == table.seat:
        fate = "Your card comes when the others have answered."
    else:
        fate = f"{active} has declined it." if window.declined else f"{active} is in turn and has first right to it."
    if kind != "may_i":
        if window.declined:
            fate = f"{fate} {_waiting_for(table, window.undecided)}"
        passing = paint.keys((" A", "be asked again")) if table.seat in view.auto_passing else ""
        return [Text.assemble(card, " is on offer ", passing), Text(fate), _claims(table, window)]
    penalty = paint.count(rules.penalty_cards, "penalty card") if rules.penalty_cards else "no penalty"
    if remaining := view.claims_remaining(table.seat or 0):
        penalty += f" ({paint.count(remaining, 'claim')} left)"
    return [
        Text.assemble((own_words(" May I? ", rules), f"bold reverse {paint.ACCENT}"), " ", card),
        paint.keys(("M", own_words(f"claim it, with {penalty}", rules)), ("P", "pass"), ("A", "pass all deal")),
        Text(fate, paint.DIM),
        _claims(table, window),
    ]


def _claims(table: Table, window: Window) -> Text:
    view = table.view

    def who(seat: int) -> str:
        return "you" if seat == table.seat else paint.name(view, seat, 10)

    line = Text()
    if window.claims:
        order = ", ".join(f"{place} {who(seat)}" for place, seat in zip(paint.PLACES, window.claims, strict=False))
        heading = own_words("Claims", view.rules) + " (seat order decides)" * (view.rules.may_i == "seat_order")
        line.append(f"{heading}: {order}  ", paint.ACCENT)
    if window.passed:
        line.append(f"Passed: {', '.join(map(who, window.passed))}", paint.DIM)
    return line


def _advice(controls: Controls) -> Text:
    prompt = controls.prompt
    assert prompt
    pairs = []
    if controls.hand.picked and not controls.down:
        pairs += [("Enter", "make a meld of the picked cards"), ("Esc", "unpick")]
    elif moves.listed(prompt, LayDown):
        pairs += [("L", "lay down")]
    elif controls.additions():
        pairs += [("Enter", "lay off or swap" if controls.rules.swap_wilds != "never" else "lay off a card that fits")]
    if controls.hand.draft and not controls.hand.picked:
        pairs += [("Esc", "take a meld back")]
    if moves.listed(prompt, Discard):
        pairs += [("D", "discard" if pairs else "discard the card under the cursor")]
    return paint.keys(*pairs)


def _result(table: Table) -> list[Text]:
    view = table.view
    result, totals = view.result or GameOutcome(), [place.total for place in view.seats if place]
    winners = result.winners if view.result else view.winners or []
    forfeits = [
        Text(f"{'You forfeit' if one.seat == table.seat else f'Seat {one.seat} forfeits'}{why_forfeited(one)}.")
        for one in result.forfeits
    ]
    if view.contest and view.ended_early:
        return [Text("The server's operator ended the game early, and it counts as a tie."), *forfeits]
    if not winners:
        return [Text("Nobody wins."), *forfeits]
    best = totals[winners[0]]
    names = " and ".join("You" if seat == table.seat else paint.name(view, seat) for seat in winners)
    verb = "share the win" if len(winners) > 1 else "win" if winners == [table.seat] else "wins"
    lines = [Text(f"{names} {verb} with {paint.count(best, 'point')}.", f"bold {paint.ACCENT}")]
    if view.ended_early:
        lines.append(Text("The server's operator ended the game early."))
    if sum(total == best and not result.forfeit_of(seat) for seat, total in enumerate(totals)) > len(winners):
        lines.append(Text("The lower score in the last deal broke the tie."))
    return lines + forfeits


def _countdown(table: Table, window: Window) -> Text:
    seconds = table.seconds_until(window.closes_at)
    cells = min(BAR_CELLS, math.ceil(BAR_CELLS * 1000 * seconds / table.view.timing.window_ms))
    colour = paint.ACCENT if cells > BAR_CELLS // 4 else paint.BAD
    return Text.assemble(("█" * cells, colour), ("░" * (BAR_CELLS - cells), "#585858"), (f" {seconds:4.1f} s", "bold"))


def _clock(table: Table, ends: int | None) -> Text:
    if ends is None or not table.connected or (seconds := math.ceil(table.seconds_until(ends))) > CLOCK_SHOWN_SECONDS:
        return Text()
    urgent = seconds <= 10 and table.view.turn is not None and table.view.turn == table.seat
    return Text(f"{seconds // 60}:{seconds % 60:02}", f"bold {paint.BAD}" if urgent else paint.DIM)
