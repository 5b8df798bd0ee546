"""Lost connections, lost replies and lost servers."""

import asyncio
import itertools

import pytest

from continental_bots import house
from continental_client import CannotConnect, Code, OutcomeUnknown, Refused, connect, play
from continental_protocol import events as ev
from continental_protocol.frames import Snapshot
from tests.client.tables import QUICK, against_bots, events_in, prompted, until
from tests.support.servers import Server


def assert_no_gaps(frames):
    assert [frame.seq for frame in frames] == list(range(frames[0].seq, frames[-1].seq + 1))


async def test_a_bot_finishes_its_game_while_the_server_is_killed_three_times(launch):
    server, frames = launch(Server), []

    async def crash():
        for deal in (2, 4, 6):
            await until(lambda deal=deal: (table.view.deal or 0) >= deal)
            server.kill()
            await until(lambda: not client.connected)
            assert table.view.status != "finished"
            await asyncio.to_thread(server.start)

    async with connect(server.url) as client:
        table = await against_bots(client, rules={})
        view, _ = await asyncio.gather(play(table, house.normal, frames.append), crash())
        assert view == (await client.join(table.id)).view
    assert len(view.scores) == 7
    assert_no_gaps(frames)
    assert not events_in(frames, ev.TimedOut)


async def test_a_move_whose_reply_was_lost_is_resent_and_made_once(relay):
    async with connect(relay.url) as client:
        table = await against_bots(client)
        take = (await prompted(table, "draw")).moves[1]
        relay.lose_reply_to.add("draw")
        assert await table.move(take)
        await prompted(table, "play")
        assert len(table.view.hand) == 13
    assert len(relay.sent("draw")) == 2
    assert relay.sent("join")[1].keys() >= {"after", "at"}
    assert relay.sent("hello")[1] == {"type": "hello", "token": client.token}


async def test_a_move_is_resent_after_unavailable_and_rate_limited(relay):
    async with connect(relay.url) as client:
        table = await against_bots(client)
        relay.refusals["draw"] = ["unavailable", "rate_limited"]
        assert await table.move((await prompted(table, "draw")).moves[1])
    assert len(relay.sent("draw")) == 3


async def test_a_command_that_is_not_safe_to_repeat_is_not_repeated(relay):
    async with connect(relay.url) as client:
        table = await client.create_table()
        relay.lose_reply_to.add("add_bot")
        with pytest.raises(OutcomeUnknown, match="connection was lost"):
            await client.add_bot(table)
        relay.refusals["create_table"] = ["rate_limited", "unavailable"]
        with pytest.raises(OutcomeUnknown, match="storage"):
            await client.create_table()
        assert sum(map(bool, (await client.watch(table)).view.seats)) == 1
    assert len(relay.sent("create_table")) == 3


async def test_joining_and_filling_seats_ride_out_lost_replies(relay):
    relay.lose_reply_to |= {"join", "add_bot"}
    async with connect(relay.url) as client:
        table = await against_bots(client)
        await prompted(table, "draw")
        assert [seat.bot for seat in table.view.seats] == [False, True, True, True]


async def test_without_missed_the_view_is_taken(relay):
    relay.edit = lambda frame: {key: value for key, value in frame.items() if key != "missed"}
    relay.lose_reply_to.add("discard")
    frames = []
    async with connect(relay.url) as client:
        table = await against_bots(client)
        view = await play(table, "normal", frames.append)
        assert view == (await client.join(table.id)).view
    assert sum(isinstance(frame, Snapshot) for frame in frames) == 2


async def test_a_gap_in_the_updates_is_mended(relay):
    relay.edit = lambda frame: None if (frame["type"], frame.get("seq")) == ("update", 3) else frame
    frames = []
    async with connect(relay.url) as client:
        await play(await against_bots(client), "normal", frames.append)
    assert_no_gaps(frames)
    assert len(relay.sent("join")) == 2


async def test_a_prompt_is_answered_again_when_the_clocks_restart_after_a_refusal(relay):
    relay.refusals["draw"] = ["too_late"]
    frames = []
    async with connect(relay.url) as client:
        game = asyncio.create_task(play(await against_bots(client), "normal", frames.append))
        await until(lambda: relay.sent("draw") and len(frames) > 6)
        while not events_in(frames, ev.ClocksRestarted):  # they restart when the table has stood empty
            relay.passable = False
            relay.cut()
            await asyncio.sleep(0.3)
            relay.passable = True
            await until(lambda: client.connected)
            await asyncio.sleep(0.5)
        assert (await game).winners
    first, second = relay.sent("draw")[:2]
    assert first["prompt"] == second["prompt"]


async def test_frames_and_events_of_a_later_version_are_passed_over(relay):
    def with_news(frame):
        return (
            frame | {"mood": "fine", "events": [{"type": "cheered"}, *frame["events"]]} if "events" in frame else frame
        )

    relay.edit = with_news
    async with connect(relay.url) as client:
        assert (await play(await against_bots(client), "normal")).winners


@pytest.mark.parametrize(("command", "code"), [("join", Code.NO_SUCH_TABLE), ("hello", Code.BAD_TOKEN)])
async def test_a_table_or_a_player_that_is_gone_ends_the_frames_with_the_refusal(relay, command, code):
    async with connect(relay.url) as client:
        table = await client.join(await client.create_table())
        relay.refusals[command] = ["unavailable", code.value]
        relay.cut()
        with pytest.raises(Refused) as refusal:
            await prompted(table, "draw")
    assert refusal.value.code == code


async def test_patience_runs_out(relay):
    async with connect(relay.url, patience=0.2) as client:
        relay.refusals["list_tables"] = list(itertools.repeat("unavailable", 50))
        with pytest.raises(Refused, match="not now"):
            await client.list_tables()
        table = await client.join(await client.create_table(timing=QUICK))
        relay.passable = False
        relay.cut()
        with pytest.raises(CannotConnect):
            await prompted(table, "draw")


async def test_a_seat_given_up_elsewhere_is_not_taken_again_by_a_reconnect(relay, server):
    async with connect(relay.url) as client, connect(server.url, token=client.token) as elsewhere:
        table = await client.join(await client.create_table())
        await (await elsewhere.join(table.id)).give_up()
        assert await anext(table.events()) == ev.PlayerLeft(0)
        relay.cut()
        await until(lambda: relay.sent("watch") and table.connected)
        assert not any((await elsewhere.watch(table.id)).view.seats)


async def test_a_reconnect_leaves_a_seat_away_until_its_player_asks(relay, server):
    async with connect(relay.url) as client, connect(server.url, token=client.token) as elsewhere:
        table = await client.join(await client.create_table(timing=QUICK, dealer=3), come_back=False)
        await table.fill_with_bots()
        await prompted(table, "draw")
        await (await elsewhere.join(table.id)).give_up()
        relay.cut()
        await until(lambda: len(relay.sent("join")) == 2 and table.connected)
        [game] = [game async for game in elsewhere.all_games(unfinished=True)]
        assert (game.away, game.progress.online) == ([0], [0])
        table.come_back()
        async for event in table.events():
            if event == ev.PlayerBack(0):
                break
        assert table.online == [0] and not table.view.seats[0].away
