"""The choices behind the X key: what this player can now do to the table and its seats."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import Any, TypeAlias

import msgspec

from continental_cli.terminal import paces, paint
from continental_cli.terminal.chat import Conversation
from continental_client import Table
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from continental_rules.refusals import BadRules
from continental_rules.ruleset import RuleSet

Choice: TypeAlias = tuple[str, Callable[[], Awaitable[object]]]

SEAT_COUNTS = range(2, 9)


def is_host(table: Table) -> bool:
    return table.seat is not None and table.view.host == table.seat


def choices(table: Table, conversation: Conversation) -> Iterator[Choice]:
    view = table.view
    for seat in range(len(view.seats)):
        if seat != table.seat:
            if table.seat is not None and view.contest is None and view.status != "finished":
                yield from _for_seat(table, seat)
            yield from _muting(table, seat, conversation)
    if table.seat is not None and view.contest is None and view.status != "finished" and view.rules.may_i != "off":
        yield _useful_only(table, table.seat)
    if is_host(table) and view.status != "finished":
        yield from _hints(table)
    if view.status == "waiting" and is_host(table):
        yield from _settings(table)
    elif view.status == "waiting" and view.hosted and table.seat is not None and view.host not in table.online:
        yield "Take over as host", table.take_host


def _for_seat(table: Table, seat: int) -> Iterator[Choice]:
    view, place = table.view, table.view.seats[seat]
    name, is_waiting = paint.name(view, seat), view.status == "waiting"
    if not place:
        if (kept_for := paint.kept_for(view, seat)) is not None and (is_host(table) or not view.hosted):
            yield f"Stop keeping a seat for {kept_for}", partial(table.remove, seat)
        return
    if not (is_waiting or place.bot or place.away or seat in table.online):
        yield f"Let a bot play for {name}, who is not connected", partial(table.hand_to_bot, seat)
    if is_host(table) and not is_waiting and (place.bot or place.away):
        on = seat not in view.offered_seats
        label = f"Give the seat of {name} to the next who joins" if on else f"Take back the offer of the seat of {name}"
        yield label, partial(table.offer_seat, seat, on)
    if is_host(table) and (is_waiting or not place.bot):
        yield f"Remove {name}{'' if place.bot else ' for good'}", partial(table.remove, seat)


def _useful_only(table: Table, seat: int) -> Choice:
    if (place := table.view.seats[seat]) and place.useful_only:
        return "Ask me about every discard", partial(table.ask_useful_only, False)
    return "Ask me only about discards that help (others may notice which)", table.ask_useful_only


def _hints(table: Table) -> Iterator[Choice]:
    people = {seat: place for seat, place in enumerate(table.view.seats) if place and not place.bot}
    for seat, place in people.items():
        if len(people) > 1 or place.hints:
            label = f"{'Stop' if place.hints else 'Allow'} hints for {paint.name(table.view, seat)}"
            yield label, partial(table.allow_hints, seat, not place.hints)


def _muting(table: Table, seat: int, conversation: Conversation) -> Iterator[Choice]:
    async def toggle() -> None:
        conversation.muted ^= {seat}

    if (place := table.view.seats[seat]) and not place.bot:
        yield f"{'Unmute' if seat in conversation.muted else 'Mute'} {paint.name(table.view, seat)}", toggle


def _settings(table: Table) -> Iterator[Choice]:
    view, rules = table.view, table.view.rules
    if not view.practice:
        label = "Make the table private" if view.public else "List the table publicly"
        yield label, partial(table.change, public=not view.public)
    for players in (rules.players - 1, rules.players + 1):
        if players in SEAT_COUNTS:
            yield f"Seats: {players}", partial(table.change, rules=_house_options(rules) | {"players": players})
    for pace, timing in paces.PACES.items():
        if timing != view.timing:
            yield f"Pace: {pace} ({paces.describe(timing)})", partial(table.change, timing=paces.clocks_of(pace))
    for preset in PRESETS:
        if preset != rules.preset:
            yield f"Rules: {preset}", partial(table.change, rules={"preset": preset, "players": rules.players})


def _house_options(rules: RuleSet) -> dict[str, Any]:
    """The deals, and whatever else differs from the preset, so that the packs can follow the players."""
    options: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(rules))
    try:
        preset = msgspec.json.decode(
            msgspec.json.encode(make_rules({"preset": rules.preset, "players": rules.players}))
        )
    except BadRules:
        return options
    return {name: value for name, value in options.items() if name in ("preset", "contracts") or value != preset[name]}
