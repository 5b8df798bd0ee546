import asyncio
import pickle

import pytest
from websockets.asyncio.server import serve

from continental_bots import BotView
from continental_client import CannotConnect, ClientError, Closed, Code, Refused, connect, play
from continental_protocol import events as ev
from continental_protocol.commands import Discard
from continental_rules.refusals import Reason
from tests.client.tables import ONE_DEAL, against_bots, prompted
from tests.support.servers import Server, free_port


async def test_a_first_connection_that_fails_is_not_tried_again():
    with pytest.raises(CannotConnect, match=r"127\.0\.0\.1:\d+: connection refused"):
        async with connect(f"127.0.0.1:{free_port()}"):
            pass


async def test_something_that_is_no_continental_server_is_named_as_such(server):
    with pytest.raises(CannotConnect, match="no Continental server"):
        async with connect(f"{server.url}/elsewhere"):
            pass
    async with serve(lambda socket: socket.send("hi"), "127.0.0.1", 0) as other:
        with pytest.raises(ClientError):
            async with connect(f"127.0.0.1:{other.sockets[0].getsockname()[1]}"):
                pass


async def test_a_token_is_the_same_player_again_and_a_bad_one_is_refused(server):
    async with connect(server.ws_url, name="Åsa") as first, connect(server.url, token=first.token) as again:
        assert (again.player, again.name) == (first.player, "Åsa")
    with pytest.raises(Refused) as refusal:
        async with connect(server.url, token="nobody's"):
            pass
    assert refusal.value.code == Code.BAD_TOKEN


async def test_loopback_traffic_does_not_go_to_the_environments_proxy(server, monkeypatch):
    for variable in ("ws_proxy", "http_proxy", "https_proxy"):
        monkeypatch.setenv(variable, f"http://127.0.0.1:{free_port()}")
    monkeypatch.delenv("no_proxy", raising=False)
    monkeypatch.delenv("NO_PROXY", raising=False)
    async with connect(server.url) as client:
        assert client.connected


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"timing": {"window": 1}}, "window"),
        ({"rules": {"playerz": 3}}, "players"),
        ({"seed": 2**70}, "create_table"),
        ({"rules": {"preset": "x" * 20_000}}, "16384 bytes"),
    ],
)
async def test_bad_options_are_refused_with_the_cause_and_the_connection_lives(server, options, cause):
    async with connect(server.url) as client:
        with pytest.raises(Refused, match=cause):
            await client.create_table(**options)
        assert await client.create_table()


async def test_a_table_that_is_not_there_or_is_full_is_refused(server):
    async with connect(server.url) as client, connect(server.url) as late:
        full = await against_bots(client)
        for table, code in [("nosuchtable", Code.NO_SUCH_TABLE), (full.link, Code.TABLE_FULL)]:
            with pytest.raises(Refused) as refusal:
                await late.join(table)
            assert refusal.value.code == code
        assert (await late.watch(full.link)).seat is None
        with pytest.raises(ClientError, match="already at"):
            await client.watch(full.id)


async def test_each_join_adds_fresh_entropy(server):
    async with connect(server.url) as client:
        tables = [await client.join(await client.create_table()) for _ in range(2)]
    first, second = (table.view.seats[0].entropy for table in tables)
    assert len(first) == len(second) == 32
    assert first != second


async def test_a_move_is_made_or_too_late_or_refused_with_its_reason(server):
    async with connect(server.url) as client:
        table = await against_bots(client)
        stock, discard = (await prompted(table, "draw")).moves
        assert await asyncio.gather(table.move(discard), table.move(stock)) == [True, False]
        prompt = await prompted(table, "play")
        absent = next(card for card in table.view.rules.deck if card not in table.view.hand)
        with pytest.raises(Refused) as refusal:
            await table.move(Discard(table.id, prompt.id, absent))
        assert refusal.value.reason == Reason.CARD_NOT_HELD
        assert await table.move(prompt.moves[-1])


async def test_a_watcher_reads_typed_events_to_the_end_and_the_players_meet_again(server):
    async with connect(server.url) as client, connect(server.url) as watcher:
        table = await against_bots(client)
        watched = await watcher.watch(table.link)
        view = await play(table, "normal")
        events = [event async for event in watched.events()]
        assert events[-1] == ev.GameEnded([seat.total for seat in view.seats], view.winners)
        assert watched.view == (await watcher.watch(table.id)).view
        while not (games := await client.list_games()):
            await asyncio.sleep(0.05)
        assert [game.table for game in games] == [table.id]
        again = await client.join(await client.rematch(table.id))
        assert [seat.bot for seat in again.view.seats] == [False, True, True, True]


async def test_leaving_ends_the_frames_and_frees_the_seat(server):
    async with connect(server.url) as client:
        table = await client.join(await client.create_table(public=True), seat=2)
        await client.add_bot(table.id, level="easy")
        while not any(row.table == table.id for row in await client.list_tables()):
            await asyncio.sleep(0.05)
        await table.leave()
        assert len([frame async for frame in table]) == 2
        assert [seat and seat.level for seat in (await client.watch(table.id)).view.seats] == ["easy", None, None, None]


async def test_closing_the_client_wakes_whoever_waits(server):
    async with connect(server.url) as client:
        table = await client.join(await client.create_table(rules=ONE_DEAL))
        waiting = asyncio.create_task(prompted(table, "draw"))
    for call in (waiting, client.create_table()):
        with pytest.raises(Closed):
            await call


async def test_it_slows_down_for_a_real_rate_limit(launch):
    limits = ["--limit", "new_tables_burst=1", "--limit", "new_tables_per_second=10"]
    async with connect(launch(Server, None, *limits, limits=True).url) as client:
        assert len(set(await asyncio.gather(*(client.create_table() for _ in range(5))))) == 5


async def test_a_tables_clock_is_never_behind_its_last_step(relay):
    hour = 3_600_000
    relay.edit = lambda frame: frame | {"at": frame["at"] - hour} if frame["type"] == "welcome" else frame
    async with connect(relay.url) as client:
        table = await against_bots(client)
        prompt = await prompted(table, "draw")
        assert table.view.deadline == prompt.deadline
        assert 3_000 < table.seconds_until(prompt.deadline) <= 3_600


async def test_a_live_view_can_be_kept_and_a_new_connection_remembers_the_same(server):
    async with connect(server.url) as client:
        table = await against_bots(client)
        async for frame in table:
            if frame.prompt and frame.prompt.kind == "play" and len(table.view.memory.seats[0].thrown) == 2:
                break
            if frame.prompt and frame.prompt.moves:
                await table.move(frame.prompt.moves[-1])
        kept = pickle.loads(pickle.dumps(BotView.of(0, table.view)))
        async with connect(server.url, token=client.token) as fresh:
            assert BotView.of(0, (await fresh.join(table.id)).view) == kept
    assert kept.known(0) and kept.passed(0) and kept.thrown(1)
