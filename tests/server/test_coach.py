"""Hints and the coach's reviews, on a real server."""

import asyncio
import gzip
import json
import random
import urllib.error
import urllib.request
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest

from continental_bots import BotView, house
from continental_bots.coach import hint, review
from continental_client import Refused, connect
from continental_protocol.commands import AllowHints, AskUsefulOnly, Hint
from continental_server.net.handlers.dispatch import HANDLERS
from continental_server.tables import coaching
from continental_table.entries import BotAdded
from continental_table.record import build_record, encode_record
from continental_table.verify import verify
from tests.client.tables import against_bots, prompted
from tests.support.games import LoggedTable, joining, random_game

RECORD = (Path(__file__).parents[1] / "vectors" / "record.json").read_bytes()


def post(server, body, query="?seat=0"):
    request = urllib.request.Request(f"http://127.0.0.1:{server.port}/v1/coach{query}", body)
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            return response.status, json.load(response)
    except urllib.error.HTTPError as error:
        return error.code, json.load(error)


def expected(record, seat):
    return json.loads(msgspec.json.encode(review(verify(record), seat)))


async def test_a_hint_is_experts_move_from_the_seats_own_view_and_can_be_sent(server):
    async with connect(server.url) as client:
        table = await against_bots(client)
        for kind in ("draw", "play"):
            prompt = await prompted(table, kind)
            while kind == "draw" and len(table.view.window.passed + table.view.window.claims) < 3:
                await anext(table)
            move = await table.hint()
            assert move == house.expert(BotView.of(0, table.view), prompt)
            assert await table.move(move)


async def test_there_is_no_hint_against_a_person_even_one_who_is_away_or_for_a_watcher(server, peers):
    table, (first, second) = await peers.seated(server, humans=2)
    watcher = await peers.hello(server)
    await watcher.call("watch", table=table)
    assert (await first.call("hint", table=table))["code"] == "not_allowed"
    await second.call("leave", table=table)
    await first.event("player_away")
    for peer in (first, second, watcher):
        assert (await peer.call("hint", table=table))["code"] == "not_allowed"


async def test_there_is_no_hint_in_a_contest_or_with_no_move_to_make():
    game = LoggedTable(rules={"players": 2})
    game.apply(joining(0))
    game.apply(BotAdded("easy"))
    room = SimpleNamespace(table=game.table, catch_up=lambda: asyncio.sleep(0))
    places = {"Table1": SimpleNamespace(room=room, viewer=SimpleNamespace(seat=0))}
    caller = SimpleNamespace(subscriptions=places)
    for contest, cause in ((None, "no move to make"), ("people", "no hints in a ladder")):
        game.table.setup.contest = contest
        with pytest.raises(Refused, match=cause):
            await HANDLERS[Hint].handler(SimpleNamespace(coach=coaching.Coach(None)), caller, Hint("Table1"))


async def test_hints_and_reviews_are_rate_limited(limited, peers):
    server = limited(hints_burst=20, hints_per_second=0.001, history_burst=10, history_per_second=0.001)
    table, (player,) = await peers.seated(server, humans=1)
    replies = [await player.call("hint", table=table) for _ in range(3)]
    assert [reply.get("code", reply["type"]) for reply in replies] == ["advice", "advice", "rate_limited"]
    assert [(await asyncio.to_thread(post, server, gzip.compress(RECORD)))[0] for _ in range(2)] == [200, 429]


async def test_a_game_is_reviewed_only_when_it_is_over(server, peers):
    table, (player,) = await peers.seated(server, humans=1, rules={"contracts": [{"trios": 2}]}, seed=2)
    assert server.get(f"/v1/tables/{table}/coach?seat=0")[0] == 409
    assert server.get(f"/v1/tables/{'a' * 24}/coach?seat=0")[0] == 404
    await player.play_out()
    status, body = await asyncio.to_thread(server.get, f"/v1/tables/{table}/coach?seat=0")
    assert status == 200 and json.loads(body) == expected(server.get(f"/v1/tables/{table}/record")[1], 0)
    assert json.loads(body)["advice"]
    for query in ("", "?seat=4", "?seat=-1", "?seat=me"):
        status, body = await asyncio.to_thread(server.get, f"/v1/tables/{table}/coach{query}")
        assert status == 400 and "seat" in json.loads(body)["message"]


def test_a_record_that_is_sent_is_reviewed_and_a_bad_one_is_refused(server):
    assert post(server, gzip.compress(b"\xef\xbb\xbf" + RECORD), "?seat=2") == (200, expected(RECORD, 2))
    for body, cause in (
        (b"", "not a record"),
        (gzip.compress(RECORD)[:500], "gzip is damaged"),
        (gzip.compress(RECORD.replace(b'"Ana"', b'"Eve"')), "altered"),
        (gzip.compress(b" " * 20_000_000), "too long"),
        (random.Random(1).randbytes(257 * 1024), "256 KiB"),
    ):
        status, error = post(server, body)
        assert status == 400 and cause in error["message"]


def test_a_review_stops_at_its_limit_of_time(monkeypatch):
    monkeypatch.setattr(coaching, "REVIEW_CPU_SECONDS", 0.01)
    monkeypatch.setattr(coaching, "verify", lambda data: all(iter(lambda: True, None)))
    assert "too long" in coaching._review(RECORD, 0)[0]


def test_a_whole_game_of_eight_players_can_be_sent(server):
    game = random_game(1, rules={"players": 8})
    upload = gzip.compress(encode_record(build_record(game.table.id, game.log)))
    assert len(upload) > 64 * 1024
    assert post(server, upload)[0] == 200


async def test_the_host_alone_can_allow_one_seat_hints_and_everybody_sees_it(server):
    async with connect(server.url) as hanna, connect(server.url) as gus:
        made = await hanna.create_table(rules={"players": 2}, hosted=True, dealer=0, timing={"turn_ms": 600_000})
        host, guest = await hanna.join(made), await gus.join(made)
        with pytest.raises(Refused, match="only the table's host"):
            await guest.allow_hints(1)
        await host.allow_hints(1)
        await host.start()
        await prompted(guest, "draw")
        assert [place.hints for place in guest.view.seats] == [False, True]
        advice = await guest.advice()
        assert (advice.move, advice.why) == hint(BotView.of(1, guest.view), guest.prompt)
        with pytest.raises(Refused, match="unless the host allows"):
            await host.hint()
        await host.allow_hints(1, False)
        with pytest.raises(Refused, match="unless the host allows"):
            await guest.hint()


@pytest.mark.parametrize("command", [AllowHints("Table1", 0), AskUsefulOnly("Table1")])
async def test_a_contest_refuses_what_would_help_a_seat(command):
    game = LoggedTable(rules={"players": 2}, hosted=True)
    game.apply(joining(0))
    game.table.setup.contest = "people"

    async def decide(entry_now):
        entry_now()

    room = SimpleNamespace(table=game.table, decide=decide)
    node = SimpleNamespace(tables=SimpleNamespace(visit=lambda table: nullcontext(room)))
    caller = SimpleNamespace(player=SimpleNamespace(id="id-of-0"), charge_for_step=lambda room: None)
    with pytest.raises(Refused, match="ladder or tournament"):
        await HANDLERS[type(command)].handler(node, caller, command)
