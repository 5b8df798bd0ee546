"""The parts of the screen that show the table: the top line, the seats with their melds, and the hand."""

from rich.style import Style
from rich.text import Text

from continental_cli.terminal import paint
from continental_cli.terminal.controls import Controls
from continental_cli.terminal.hand import Slot
from continental_cli.wording import own_words
from continental_client import Table
from continental_protocol.commands import Swap
from continental_rules.search import distance

CARD_WIDTH = 5
_NAME_WIDTH = 10
_SEAT_WIDTH = 24


def spread(left: Text, right: Text, width: int) -> Text:
    """One line, with `right` at its far end and `left` cut to fit."""
    left.truncate(max(0, width - right.cell_len - 1), overflow="ellipsis", pad=True)
    return Text.assemble(left, " ", right)


def top_line(table: Table, width: int) -> Text:
    view = table.view
    title = Text("Continental", "bold")
    if view.deal:
        title = Text.assemble(
            f"Deal {view.deal}/{len(view.rules.contracts)}  ", (own_words(view.contract, view.rules), "bold")
        )
    if view.practice:
        title.append("  practice", paint.DIM)
    state = Text()
    if view.status == "playing":
        top = paint.face(view.discards[-1], view.rules) if view.discards else "none"
        state = Text.assemble(f"Stock {view.stock}{' turned' * view.stock_turned}  Pile ", top, "  ")
    if table.connected or view.status == "finished":
        state.append("● online" if table.seat is not None else "● watching", paint.GOOD)
    else:
        state.append("○ reconnecting", f"bold reverse {paint.BAD}")
    return spread(title, state, width)


def seat_lines(controls: Controls, width: int) -> tuple[list[Text], int | None]:
    """A line or more for each seat, and the number of the line that the player's attention is on."""
    view, slot = controls.table.view, controls.hand.current
    target = controls.question.option.meld if controls.question else None
    takers = {move.meld for move in controls.additions(slot.card)} if slot and not controls.question else set()
    lines = [Text(f"{'cards':>{_NAME_WIDTH + 6}}{'score':>6}  {'melds' * bool(view.melds)}", paint.DIM)]
    focus = None
    for seat in range(len(view.seats)):
        lines.append(_seat(controls.table, seat))
        for meld in (meld for meld in view.melds if meld.seat == seat):
            lit = meld.id == target or meld.id in takers
            edge = f"bold {paint.GOOD}" if lit else "#6c6c6c"
            shown = Text.assemble(("»" if lit else "[", edge), paint.meld(meld), ("«" if lit else "]", edge))
            if lit:
                shown.stylize("on #1c3f2a")
            if _SEAT_WIDTH < lines[-1].cell_len > width - shown.cell_len:
                lines.append(Text(" " * _SEAT_WIDTH))
            lines[-1].append_text(shown).append(" ")
            focus = len(lines) - 1 if lit else focus
        if lines[-1].cell_len <= _SEAT_WIDTH:
            lines[-1].append(_remark(controls.table, seat), paint.DIM)
    return lines, focus


def _seat(table: Table, seat: int) -> Text:
    view, mine, place = table.view, table.seat, table.view.seats[seat]
    if not place:
        kept_for = paint.kept_for(view, seat)
        return Text(f"  kept for {kept_for}" if kept_for else "  free seat", paint.DIM)
    name = Text("You" if seat == mine else paint.name(view, seat, _NAME_WIDTH), "bold" if seat == mine else "")
    name.truncate(_NAME_WIDTH, pad=True)
    mark = "▶ " if seat == view.turn else "z " if place.away else "○ " if _is_offline(table, seat) else "  "
    line = Text.assemble(mark, name, f"{place.cards:>4}{place.total:>6}")
    if seat == view.turn:
        line.stylize(paint.ACCENT)
    return line.append("  ")


def _is_offline(table: Table, seat: int) -> bool:
    place, is_known = table.view.seats[seat], table.connected and table.view.status != "finished"
    return is_known and place is not None and not place.bot and seat != table.seat and seat not in table.online


def _remark(table: Table, seat: int) -> str:
    view, place = table.view, table.view.seats[seat]
    if not place:
        return ""
    remarks = {
        "host": seat == view.host,
        "dealer": seat == view.dealer,
        f"{place.level} bot": place.bot,
        "away": place.away,
        "not connected": _is_offline(table, seat),
        "passing": seat in view.auto_passing,
        "hints": place.hints,
        "ready": place.ready,
        "seat on offer": seat in view.offered_seats,
    }
    return ", ".join(remark for remark, holds in remarks.items() if holds)


def hand_title(controls: Controls) -> str:
    view = controls.table.view
    held = view.hand or []
    order = {"own": "in your order"}.get(controls.hand.order, f"by {controls.hand.order}")
    title = f"Your {paint.count(len(held), 'card')}, {order}"
    if controls.down or not view.contract:
        return f"{title} · {sum(view.rules.card_points[card] for card in held)} points to shed"
    short = distance(held, view.contract, view.rules)
    if view.rules.all_at_once(view.deal or 1) and not short:
        return f"{title} · every card must go into the melds"
    return f"{title} · {f'{short} short of' if short else 'you hold'} the contract"


def cards_per_row(width: int) -> int:
    return max(1, (width - 1) // CARD_WIDTH)


def hand_lines(controls: Controls, width: int) -> list[Text]:
    """Rows of cards, each with a line of marks beneath, and then the melds set aside."""
    hand, per_row, lines = controls.hand, cards_per_row(width), []
    for start in range(0, len(hand.slots), per_row):
        row, marks = Text(), Text()
        for index, slot in enumerate(hand.slots[start : start + per_row], start):
            at_cursor, after_cursor = index == hand.cursor, index == hand.cursor + 1 and index > start
            row.append("[" if at_cursor else "]" if after_cursor else " ", paint.KEY)
            face = paint.face(slot.card, controls.rules, "#afffaf" if slot.picked else "#afe7ff" if at_cursor else None)
            face.stylize(Style(meta={"slot": index}))
            row.append_text(face)
            marks.append(f" {_mark(controls, slot):^4}", paint.GOOD)
        lines += [row.append("]" if index == hand.cursor else "", paint.KEY), marks]
    if hand.draft:
        lines.append(Text.assemble((" Set aside: ", paint.DIM), paint.melds(hand.draft)))
    return lines


def _mark(controls: Controls, slot: Slot) -> str:
    if slot.picked:
        return "pick"
    if ways := controls.additions(slot.card):
        return "swap" if any(isinstance(move, Swap) for move in ways) else "fits"
    return "new" if slot.new else ""
