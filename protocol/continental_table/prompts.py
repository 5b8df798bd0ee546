"""A seat's open prompt, with its moves spelt out."""

from continental_protocol import commands as cmd
from continental_protocol.frames import Prompt
from continental_table.table import Table


def prompt_for(table: Table, number: int) -> Prompt:
    """Built only when someone is to see it, so that a plain fold never searches a hand."""
    seat, game = table.players[number], table.game
    table_id, prompt_id, kind = table.id, seat.prompt_id, seat.prompt_kind
    if kind == "wait" or not game:
        return Prompt(prompt_id, "wait", [], None, seat.barred, seat.lost)
    deal, rules = game.deal, game.rules
    moves: list[cmd.Move]
    if kind == "may_i" and deal.window:
        moves = [cmd.MayI(table_id, prompt_id), cmd.Pass(table_id, prompt_id)]
        return Prompt(prompt_id, kind, moves, deal.window.closes_at)
    if kind == "draw":
        moves = [cmd.Draw(table_id, prompt_id, "stock"), cmd.Draw(table_id, prompt_id, "discard")]
        return Prompt(prompt_id, kind, moves if deal.may_take(rules) else moves[:1], table.deadline)

    if number in deal.down:
        moves = [cmd.LayOff(table_id, prompt_id, *lay_off) for lay_off in deal.lay_offs(rules)]
        moves += [cmd.Swap(table_id, prompt_id, *swap) for swap in deal.swaps(rules)]
        if rules.last_card == "lay_off" and len(deal.hand) == 1:
            return Prompt(prompt_id, kind, moves, table.deadline)
    else:
        moves = [cmd.LayDown(table_id, prompt_id, melds) for melds in deal.lay_downs(rules)]
        if moves and rules.must_lay_down:
            return Prompt(prompt_id, kind, moves, table.deadline)
    moves += [cmd.Discard(table_id, prompt_id, card) for card in dict.fromkeys(deal.hand)]
    return Prompt(prompt_id, kind, moves, table.deadline)
