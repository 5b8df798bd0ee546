"""A bot that has not said `any_rules` is kept from the rules that release 0.2.0 lacked."""

import asyncio

import pytest

from continental_rules.options import make_rules
from continental_server.tables.any_rules import needs_any_rules
from tests.league.members import SHORT_RULES, pushed

OLD, NEW = SHORT_RULES | {"players": 2}, SHORT_RULES | {"players": 2, "extra_cards": False}
REFUSED = ("not_allowed", "bot_lacks_rules")


def refusal(reply):
    return reply.get("code"), reply.get("cause")


@pytest.mark.parametrize(
    ("options", "needed"),
    [
        ({"preset": "shanghai", "going_out_bonus": 5, "contracts": ["2 sets and a run"]}, False),
        ({"contracts": ["a run of 5"]}, True),
        ({"contracts": ["4 runs"]}, True),
        ({"contracts": [{"trios": 1, "all_at_once": True}]}, True),
        ({"claims_per_game": 9}, True),
    ],
)
def test_which_rules_need_it(options, needed):
    assert needs_any_rules(make_rules(options)) == needed


async def test_a_challenge_and_a_later_change_of_the_table(members):
    host, bot = await members.guest(), await members.new()
    await bot.call("accept_challenges", tables=2)
    new, old = [(await host.call("create_table", rules=rules, hosted=True))["table"] for rules in (NEW, OLD)]
    assert refusal(await host.call("challenge", table=new, handle=bot.handle)) == REFUSED
    assert refusal(await bot.call("join", table=new)) == REFUSED
    assert not pushed(bot, "challenged")

    await bot.call("join", table=old)
    assert refusal(await host.call("change_table", table=old, rules=NEW)) == REFUSED
    assert (await host.call("change_table", table=old, rules=OLD | {"packs": 3}))["type"] == "ok"
    await bot.call("accept_challenges", tables=2, any_rules=True)
    assert (await host.call("change_table", table=old, rules=NEW))["type"] == "ok"


async def test_a_seat_that_is_kept_for_it_at_a_rematch(members):
    host, bot = await members.guest(), await members.new()
    await bot.call("accept_challenges", tables=1)
    table = (await host.call("create_table", rules=OLD, hosted=True))["table"]
    for player in (host, bot):
        player.seat = (await player.call("join", table=table))["seat"]
    await host.call("start", table=table)
    await asyncio.gather(host.play_out(), bot.play_out())
    rematch = (await host.call("rematch", table=table))["table"]
    assert refusal(await host.call("change_table", table=rematch, rules=NEW)) == REFUSED


async def test_a_tournament(members):
    person, bot = await members.new(bot=False), await members.new()
    tournament = (await person.call("create_tournament", name="Cup", rounds=1, rules=NEW))["tournament"]
    assert (await person.call("enter_tournament", tournament=tournament))["type"] == "ok"
    assert refusal(await bot.call("enter_tournament", tournament=tournament)) == REFUSED
    assert (await bot.call("enter_tournament", tournament=tournament, any_rules=True))["type"] == "ok"
