"""What the keys do in a deal, and those for the company at the table."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import TypeAlias

from rich.text import Text

from continental_cli.terminal import board, hints, table_menu
from continental_cli.terminal.chat import EMOTES, Conversation
from continental_cli.terminal.controls import Controls, Option, Question

Actions: TypeAlias = dict[str, Callable[[], object]]
# Runs a request to the server in the background, and shows its refusal.
Request: TypeAlias = Callable[[Callable[[], Awaitable[object]]], None]


def playing(controls: Controls, request: Request, width: int) -> Actions:
    table, hand = controls.table, controls.hand
    row = board.cards_per_row(width)

    def jump(to: int) -> None:
        hand.cursor = max(0, min(to, len(hand.slots) - 1))

    return {
        "s": partial(controls.draw, take=False),
        "t": partial(controls.draw, take=True),
        "m": partial(controls.answer_offer, claim=True),
        "p": partial(controls.answer_offer, claim=False),
        "a": partial(request, partial(table.auto_pass, table.seat not in table.view.auto_passing)),
        "l": controls.lay_down,
        "h": partial(request, partial(hints.show_hint, controls)),
        "d": controls.discard,
        " ": controls.pick,
        "enter": controls.enter,
        "escape": hand.undo,
        "backspace": hand.undo,
        "o": partial(hand.sort, "suit" if hand.order == "rank" else "rank"),
        "left": partial(hand.step, -1),
        "right": partial(hand.step, 1),
        "up": partial(jump, hand.cursor - row if hand.cursor >= row else hand.cursor),
        "down": partial(jump, hand.cursor + row),
        "home": partial(jump, 0),
        "end": partial(jump, len(hand.slots)),
        **dict.fromkeys(("<", ",", "shift+left"), partial(hand.carry, -1)),
        **dict.fromkeys((">", ".", "shift+right"), partial(hand.carry, 1)),
    }


def company(controls: Controls, request: Request, conversation: Conversation) -> Actions:
    table = controls.table

    def ask(title: str, choices: Iterable[table_menu.Choice]) -> None:
        if options := [Option(Text(label), partial(request, work)) for label, work in choices]:
            controls.question = Question(Text(title), options)
        else:
            controls.refuse("there is nothing for you to change at this table now")

    actions: Actions = {"x": partial(ask, "The table", table_menu.choices(table, conversation))}
    if table.seat is not None:
        actions["/"] = conversation.begin
        actions["e"] = partial(ask, "React", [(text, partial(table.react, emote)) for emote, text in EMOTES.items()])
        actions["z"] = partial(request, table.resume if table.view.paused else table.pause)
    return actions
