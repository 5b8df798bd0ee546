"""Prints bots' answers to the prompts of a record, side by side."""

from collections.abc import Iterable, Mapping, Sequence

import typer

from continental_bots import BotFailure, BotView, specs
from continental_bots.positions.asking import Answer, answers, effect
from continental_bots.positions.recorded import Decision, decisions, from_record
from continental_cli.describing import describe_move, describe_view, note_lines
from continental_cli.failure import Failure
from continental_cli.narration import card_name, plain
from continental_table.record import Record

QUESTIONS = {"draw": "whether to take {card} or draw", "may_i": "whether to claim {card}", "play": "what to play"}


class MoveComparison:
    """Some bots, and a game with the `notes` that were saved with it. Raises `BadSpec`."""

    def __init__(self, record: Record, notes: Mapping[int, str], texts: Sequence[str], timeout: float | None) -> None:
        self._record, self._notes, self._timeout = record, notes, timeout
        self._bots = [(text, specs.parse(text)) for text in texts]

    def print_step(self, step: int, seat: int | None) -> None:
        try:
            view, prompt = from_record(self._record, step, seat)
        except ValueError as error:
            raise Failure(str(error)) from None
        if not prompt.moves:
            raise Failure(f"seat {view.seat} has no move to make at step {step}: leave out --seat")
        made = list(decisions(self._record, view.seat))
        question = QUESTIONS[prompt.kind].format(card=prompt.kind != "play" and card_name(view.offered))
        typer.echo(
            "\n".join([*self._heading(step, view, brief=False), f"  Asked: {question}"])
        )  # first, in case a bot fails
        played = next((decision for decision in made if decision.prompt.id == prompt.id), None)
        given = [self._ask(bot, view.seat, made, prompt.id)[prompt.id] for bot in self._bots]
        typer.echo("\n".join(self._moves(view, played, given)))

    def print_differences(self, seats: Iterable[int], deal: int | None) -> tuple[int, int]:
        """Gives at how many steps they differ, and of how many."""
        compared = differing = 0
        for seat in seats:
            made = list(decisions(self._record, seat))
            if not (wanted := [decision for decision in made if deal in (None, decision.view.deal)]):
                continue
            by_bot = [self._ask(bot, seat, made, wanted[-1].prompt.id) for bot in self._bots]
            for decision in wanted:
                view, given = decision.view, [by_prompt[decision.prompt.id] for by_prompt in by_bot]
                one, other, *_ = [answer.move for answer in given] + [decision.move]
                compared += 1
                if effect(one, view) != effect(other, view) or any(answer.refusal for answer in given):
                    differing += 1
                    lines = self._heading(decision.step, view, brief=True) + self._moves(view, decision, given)
                    typer.echo("\n".join(lines) + "\n")
        first, second, *_ = [text for text, _ in self._bots] + ["the moves played"]
        typer.echo(f"{first} and {second} differ at {differing} of {compared} steps.")
        return differing, compared

    def _ask(self, bot: tuple[str, specs.Spec], seat: int, made: list[Decision], last: int) -> dict[int, Answer]:
        """The bot's answers by prompt, up to the `last`."""
        text, spec = bot
        given: dict[int, Answer] = {}
        try:
            with spec.driver(self._timeout) as driver:
                for answer in answers(self._record, seat, driver):
                    given[answer.prompt] = answer
                    if answer.prompt == last:
                        break
        except BotFailure as failure:
            step = next((one.step for one in made if one.prompt.id > max(given, default=0)), None)
            raise Failure(f"{f'by step {step}, ' if step else ''}{text} in seat {seat} {failure}") from None
        return given

    def _heading(self, step: int, view: BotView, brief: bool) -> list[str]:
        who = plain(self._record.players[view.seat].name)
        heading = f"Step {step}, deal {view.deal}: {who} in seat {view.seat}"
        return [heading, *(f"  {line}" for line in describe_view(view, brief))]

    def _moves(self, view: BotView, played: Decision | None, given: list[Answer]) -> list[str]:
        rows = [(text, *answer[1:]) for (text, _), answer in zip(self._bots, given, strict=True)]
        if played:
            label = "Played" if played.is_own else "Played by the house"
            rows.insert(0, (label, played.move, self._notes.get(played.step), None))
        lines = []
        for label, move, note, refusal in rows:
            lines.append(f"  {label}: {describe_move(move, view)}")
            lines += [f"    illegal: {plain(refusal)}"] if refusal else []
            lines += [f"    {line}" for line in note_lines(note)]
        return lines
