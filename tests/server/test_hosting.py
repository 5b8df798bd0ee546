"""Hosted tables, names, rematches and leaving, on one node."""

import asyncio
import json

from continental_table.verify import verify
from tests.keeping.games import record_of
from tests.server.peer import ONE_DEAL

SHORT = {"hand_size": 6, "contracts": [{"trios": 1}]}


async def hosted(server, peers, *names, rules=SHORT, **options):
    players = [await peers.hello(server, name) for name in names]
    table = await players[0].create(rules, hosted=True, **options)
    for player in players:
        await player.call("join", table=table)
    return table, players


async def cause(peer, command, table, **fields):
    reply = await peer.call(command, table=table, **fields)
    return reply.get("cause") or reply.get("code") or reply["type"]


async def test_only_the_host_adds_bots_removes_changes_and_starts(server, peers):
    table, (host, guest) = await hosted(server, peers, "Host", "Guest", rules=SHORT | {"players": 3})
    for command, fields in {
        "add_bot": {},
        "start": {},
        "remove": {"seat": 0},
        "change_table": {"public": True},
    }.items():
        assert await cause(guest, command, table, **fields) == "not_host"
    assert await cause(guest, "take_host", table) == "host_present"
    assert await cause(host, "start", table) == "seats_free"
    assert await cause(host, "remove", table, seat=0) == "not_allowed"
    assert await cause(host, "remove", table, seat=5) == "bad_message"
    await host.call("add_bot", table=table)
    assert (await guest.call("join", table=table))["view"]["status"] == "waiting"
    assert [await cause(host, "start", table) for _ in range(2)] == ["ok", "game_started"]
    assert await cause(host, "change_table", table, public=True) == "game_started"
    await asyncio.gather(host.play_out(), guest.play_out())
    assert verify(server.get(f"/v1/tables/{table}/record")[1]).hosted


async def test_a_table_without_a_host_has_no_hosts_commands(server, peers):
    ada = await peers.hello(server)
    table = await ada.create()
    await ada.call("add_bot", table=table)
    assert {await cause(ada, "start", table), await cause(ada, "remove", table, seat=0)} == {"not_host"}


async def test_a_removed_player_cannot_come_back_and_sees_no_more_cards(server, peers):
    table, (host, early, later) = await hosted(server, peers, "Host", "A", "B", dealer=3)
    await host.call("remove", table=table, seat=1)
    await host.sees_online([0, 2])
    for _ in range(2):
        await host.call("add_bot", table=table)
    await host.call("start", table=table)
    assert "hand" not in await early.event("deal_started")
    await host.call("remove", table=table, seat=2)
    snapshot = await later.pushed("snapshot")
    assert "seat" not in snapshot and "hand" not in snapshot["view"] and snapshot["view"]["seats"][2]["away"]
    for removed in (early, later):
        assert await cause(removed, "join", table) == "removed"
        assert await cause(removed, "say", table, text="hi") == await cause(removed, "pause", table) == "not_seated"
        assert (await removed.call("list_games", unfinished=True))["games"] == []


async def test_the_host_is_succeeded_on_leaving_but_not_for_a_lost_connection(server, peers):
    table, (host, guest) = await hosted(server, peers, "Host", "Guest")
    await host.socket.close()
    await guest.sees_online([1])
    assert await cause(guest, "take_host", table) == "host_present"
    host = await peers.hello(server, token=host.token)
    assert (await host.call("join", table=table, rejoin=True))["view"]["host"] == 0
    await host.call("leave", table=table)
    await guest.event("host_changed", seat=1)
    assert [await cause(peer, "add_bot", table) for peer in (host, guest)] == ["not_host", "ok"]


async def test_new_rules_move_players_up_and_come_with_a_snapshot_also_after_a_reconnect(server, peers):
    table, (host,) = await hosted(server, peers, "Host")
    guest = await peers.hello(server, "Guest")
    before = await guest.call("join", table=table, seat=3)
    await host.call("add_bot", table=table)
    assert await cause(host, "change_table", table, rules={"players": 2}) == "too_few_seats"
    assert await cause(host, "change_table", table, rules={"playres": 2}) == "bad_message"
    await host.call(
        "change_table", table=table, rules=SHORT | {"players": 3}, timing={"turn_ms": 3_600_000}, public=True
    )
    snapshot = await guest.pushed("snapshot")
    assert (snapshot["seat"], snapshot["view"]["public"], snapshot["view"]["timing"]["bot_ms"]) == (2, True, 0)
    await host.sees_online([0, 2])
    assert "missed" not in await guest.call("join", table=table, after=before["seq"], at=before["at"])
    for public in (True, False):
        await host.call("change_table", table=table, public=public)
        assert (table in [row["table"] for row in (await host.call("list_tables"))["tables"]]) == public
    await host.call("start", table=table)
    await asyncio.gather(host.play_out(), guest.play_out())
    assert verify(server.get(f"/v1/tables/{table}/record")[1]).opening.rules.players == 4


async def test_a_latecomer_is_told_why_and_can_be_given_a_bots_seat(server, peers):
    table, (host,) = await hosted(server, peers, "Host", rules=SHORT | {"players": 2}, dealer=1)
    await host.call("add_bot", table=table)
    await host.call("start", table=table)
    late, later = await peers.hello(server, "Late"), await peers.hello(server)
    assert await cause(late, "join", table) == "game_started"
    assert await cause(host, "offer_seat", table, seat=0) == "not_allowed"
    await host.call("offer_seat", table=table, seat=1)
    snapshot = await late.call("join", table=table, entropy="too late for the shuffle")
    assert (snapshot["seat"], len(snapshot["view"]["hand"])) == (1, 6)
    assert (await host.pushed("snapshot"))["view"]["seats"][1]["name"] == "Late"
    assert await cause(later, "join", table) == "game_started"
    await asyncio.gather(host.play_out(), late.play_out())
    assert not verify(server.get(f"/v1/tables/{table}/record")[1]).players[1].bot


async def test_a_name_that_is_taken_gets_a_suffix_and_a_new_name_shows(server, peers):
    table, (bruno,) = await hosted(server, peers, "bruno")
    await bruno.call("add_bot", table=table)
    other = await peers.hello(server, "BRUNO")
    seats = (await other.call("join", table=table))["view"]["seats"]
    assert [seat and seat["name"] for seat in seats] == ["bruno", "Bruno 2", "BRUNO 3", None]
    await (await peers.hello(server, token=other.token)).call("rename", name="Hanna")
    await bruno.event("player_renamed", seat=2, name="Hanna")
    assert (await other.call("join", table=table))["view"]["seats"][2]["name"] == "Hanna"
    for peer in (bruno, other):
        await peer.socket.close()
    back = await peers.hello(server, token=other.token)
    await back.call("rename", name="Hanna B")
    assert (await back.call("join", table=table))["view"]["seats"][2]["name"] == "Hanna B"


async def test_a_watchers_leave_and_a_reconnect_change_nothing(server, peers):
    table, (ada, bo) = await peers.seated(server, humans=2)
    await ada.socket.close()
    await bo.sees_online([1])
    ada = await peers.hello(server, token=ada.token)
    await ada.call("watch", table=table)
    for _ in range(2):
        await ada.call("leave", table=table)
    assert not (await bo.call("join", table=table))["view"]["seats"][0]["away"]
    assert await cause(bo, "hand_to_bot", table, seat=1) == "player_connected"
    assert await cause(bo, "hand_to_bot", table, seat=0) == "ok"
    assert (await ada.call("join", table=table, rejoin=True))["view"]["seats"][0]["away"]
    assert not (await ada.call("join", table=table))["view"]["seats"][0]["away"]
    assert "seat" not in await ada.call("join", table=await bo.create(), rejoin=True)


async def test_a_game_that_its_players_have_left_waits_though_it_is_watched(server, peers):
    table, (ada,) = await peers.seated(server, humans=1, rules=ONE_DEAL)
    watcher = await peers.hello(server)
    await watcher.call("watch", table=table)
    await ada.call("leave", table=table)
    await asyncio.sleep(0.5)
    assert watcher.updates[-1]["events"] == [{"type": "player_away", "seat": 0}]  # a bot may have passed before
    await ada.call("join", table=table)
    await watcher.event("clocks_restarted")


async def test_a_rematch_is_offered_to_all_and_keeps_their_seats(server, peers):
    table, (ada, bo, cy) = await peers.seated(server, humans=3, rules=SHORT)
    watcher = await peers.hello(server)
    await watcher.call("watch", table=table)
    await asyncio.gather(*(player.play_out() for player in (ada, bo, cy)))
    assert json.loads(server.get(f"/v1/tables/{table}/record")[1])["version"] == 1
    await cy.call("leave", table=table)
    again = (await bo.call("rematch", table=table))["table"]
    assert await ada.pushed("rematch_offered") == {
        "type": "rematch_offered",
        "table": table,
        "rematch": again,
        "seat": 1,
    }
    await cy.call("join", table=table)
    assert (await cy.pushed("rematch_offered"))["rematch"] == again
    [row] = (await cy.call("list_games", unfinished=True))["games"]
    assert (row["table"], row["seat"], row["progress"]["invited"]) == (again, 2, True)
    assert await cause(watcher, "join", again) == "seats_kept" and again not in json.dumps(watcher.frames[:-1])

    assert (await bo.call("join", table=again))["seat"] == 1
    await bo.call("remove", table=again, seat=0)
    assert (await watcher.call("join", table=again))["seat"] == 0
    await bo.call("add_bot", table=again)
    await bo.until(lambda: len(bo.events("deal_started")) == 2)
    snapshot = await cy.call("join", table=again)
    assert (snapshot["seat"], snapshot["view"]["seats"][2]["bot"]) == (2, False)


async def test_chat_is_one_line_of_safe_text_within_a_limit(limited, peers):
    table, (ada, bo) = await peers.seated(limited(chat_burst=2, chat_per_second=0.001), humans=2)
    for text in ("", " \u3164", "\x1b[2J", "a\u202eb", "x" * 501):
        assert await cause(ada, "say", table, text=text) == "bad_message"
    await ada.call("say", table=table, text=" <b>two\r\nlines</b> ")
    assert (await bo.pushed("chat"))["text"] == "<b>two lines</b>"
    assert [await cause(ada, "react", table, emote="wow") for _ in range(2)] == ["ok", "rate_limited"]
    assert await cause(bo, "say", table, text="me too") == "ok"


async def test_the_record_verifies_when_a_host_with_no_seat_gives_up_while_the_only_player_is_away(server, peers):
    host, ada = await peers.hello(server), await peers.hello(server)
    table = await host.create(SHORT | {"players": 2}, hosted=True, seed=1, dealer=1)
    await ada.call("join", table=table)
    await host.call("add_bot", table=table)
    await host.call("start", table=table)
    await ada.call("leave", table=table)
    await host.call("give_up", table=table)
    await ada.call("join", table=table)
    await ada.play_out()
    assert (await record_of(server, table)).winners
