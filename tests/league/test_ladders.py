import asyncio
import json
from functools import partial

from continental_protocol.result import places_of
from tests.league.members import fetch, fresh_handle, matched, play_match, profile_with, pushed
from tests.server.peer import eventually
from tests.support.servers import Server


async def test_a_handle_is_one_players_and_a_player_has_one(members, node):
    ada, other = await members.new(bot=False, handle="Åsa_Ling"), await members.guest()
    for handle in ("åsa_ling", "Asa-Ling", "A\u030asa_Ling", "Åsa_Iing", "BRUNO", "Astr1d", "n0rmal"):
        assert (await other.call("register", handle=handle))["code"] == "handle_taken", handle
    for handle in ("\u0410sa", "=1+1", "a b", "x", "a\u200bb", "a" * 33):
        assert (await other.call("register", handle=handle))["code"] == "bad_message", handle
    assert (await ada.call("register", handle=" @åsa_ling "))["type"] == "ok"
    assert (await ada.call("register", handle="Åsa_Ling", bot=True))["code"] == "not_allowed"
    assert "Åsa_Ling" in (await ada.call("register", handle=fresh_handle()))["message"]
    assert fetch(node, "/v1/players/åSA_LING")["handle"] == "Åsa_Ling"
    assert [node.get(path)[0] for path in ("/v1/players/Asa_Ling", "/v1/players/%00", "/v1/ladders/cats")] == [404] * 3
    assert node.get("/v1/ladders/bots?cursor=-1")[0] == 400


async def test_of_many_who_register_one_handle_at_once_one_gets_it(members):
    handle, guests = fresh_handle(), [await members.guest() for _ in range(6)]
    replies = await asyncio.gather(*(guest.call("register", handle=handle) for guest in guests))
    assert sorted(reply.get("code", "") for reply in replies) == ["", *["handle_taken"] * 5]


async def test_a_seek_needs_a_handle_of_its_ladder(members):
    assert "register" in (await (await members.guest()).call("seek", ladder="bots"))["message"]
    assert (await (await members.new()).call("seek", ladder="people"))["code"] == "not_allowed"


async def test_four_on_two_nodes_play_a_rated_game_under_their_handles(members, node):
    players = await members.seeking(4)
    games = await asyncio.gather(*map(play_match, players))
    (table,), totals = {table for table, _ in games}, games[0][1]["totals"]
    for player in players:
        (game,) = (profile := await profile_with(node, player.handle, 1))["games"]
        assert (game["table"], game["names"][player.seat]) == (table, player.handle)
        assert game["place"] == places_of(totals, games[0][1]["winners"], [])[player.seat]
        (told,) = await player.until(partial(pushed, player, "rating_changed"))
        assert (told["table"], told["rating"], told["change"]) == (table, game["rating"], game["change"])
        assert profile["rating"] == game["rating"] == 1500 + game["change"] == profile["history"][0]["rating"]
        assert game["place"] > 1 or game["change"] > 0
    rows = fetch(node, "/v1/ladders/bots")["rows"]
    assert [row["rating"] for row in rows] == sorted((row["rating"] for row in rows), reverse=True)
    assert table in [game["table"] for game in fetch(node, "/v1/live")["finished"]]
    assert {(player.handle, 1, True) for player in players} <= {
        (r["handle"], r["games"], r["provisional"]) for r in rows
    }
    assert node.get(f"/v1/tables/{table}/record")[0] == 200
    assert (await players[0].call("check_in"))["matches"] == []


async def test_a_game_counts_for_the_version_that_sought_it(members, node):
    bot = await members.new()
    for number, version in enumerate((None, " one ", "two", "one"), 1):
        await bot.call("register", handle=bot.handle, bot=True, version=version)
        await bot.call("seek", ladder="bots")
        await matched(bot, number)
        await bot.call("register", handle=bot.handle, bot=True, version="next")
        await play_match(bot, number)
    profile = await profile_with(node, bot.handle, 4)
    assert [game["version"] for game in profile["games"]] == ["one", "two", "one", None]
    assert [(its["version"], its["games"]) for its in profile["versions"]] == [("one", 2), ("two", 1), (None, 1)]
    assert (profile["version"], profile["rating"]) == ("next", profile["versions"][0]["rating"])
    for fields in ({"version": "one"}, {"bot": True, "version": "\x1b[2J"}, {"bot": True, "version": "v" * 65}):
        assert (await bot.call("register", handle=bot.handle, **fields))["code"] == "bad_message"


async def test_one_address_gets_one_seat_and_house_bots_fill_in(members):
    players = await members.seeking(2, address="192.0.2.7")
    tables = [(await matched(player))["table"] for player in players]
    assert tables[0] != tables[1]
    assert all({"type": "kept_apart", "ladder": "bots", "seats": 1} in player.frames for player in players)
    assert (await players[0].call("join", table=tables[1]))["code"] == "table_full"
    await asyncio.gather(*map(play_match, players))


async def test_a_player_has_one_seek_which_ends_with_a_cancel_or_the_connection(members):
    cancelled, gone, twice = await members.new(bot=False), await members.new(bot=False), await members.new(bot=False)
    second_tab = await members.guest(twice.token)
    for peer in (cancelled, gone):
        await peer.call("seek", ladder="people")
        await (peer.call("cancel_seek") if peer is cancelled else peer.socket.close())
    for peer in (twice, twice, second_tab):
        await peer.call("seek", ladder="people")
    table = (await matched(twice))["table"]
    assert (await matched(second_tab))["table"] == table
    seats = (await twice.call("join", table=table))["view"]["seats"]
    assert [seat and seat["bot"] for seat in seats].count(True) == 3
    await twice.play_out()
    assert [len(pushed(peer, "matched")) for peer in (cancelled, twice, second_tab)] == [0, 1, 1]


async def test_one_who_does_not_turn_up_is_replaced_and_not_rated(members, node):
    present, absent = await members.seeking(2, bot=False)
    table, _ = await play_match(present)
    assert (await matched(absent))["table"] == table
    assert (await profile_with(node, present.handle, 1))["games"][0]["levels"].count("normal") == 3
    assert fetch(node, f"/v1/players/{absent.handle}")["games"] == []


async def test_only_those_who_have_sat_down_see_who_plays_and_they_cannot_get_up(members, node):
    first, second = await members.seeking(2)
    table, onlooker = (await matched(first))["table"], await members.guest()
    await onlooker.call("watch", table=table)
    assert second.handle in json.dumps(await first.call("join", table=table))
    await second.call("watch", table=table, after=0)
    await second.call("list_games", unfinished=True)
    await onlooker.event("player_joined")
    assert first.handle not in json.dumps([second.frames, onlooker.frames, fetch(node, f"/v1/tables/{table}")])
    assert (await first.call("give_up", table=table))["code"] == "not_allowed"
    for player in (first, second):
        await player.call("leave", table=table)
    assert all((await second.call("join", table=table))["view"]["seats"])
    await onlooker.until(lambda: first.handle in json.dumps(onlooker.frames))
    await first.call("leave", table=table)
    await second.call("leave", table=table)


async def test_one_who_leaves_comes_last_and_the_game_ends_unwatched(members, node):
    (player,) = await members.seeking(1)
    table = (await matched(player))["table"]
    await player.call("join", table=table)
    await player.event("deal_started")
    (live,) = await eventually(lambda: [game for game in fetch(node, "/v1/live")["games"] if game["table"] == table])
    assert [seat["handle"] for seat in live["seats"] if not seat["level"]] == [player.handle]
    elsewhere = await members.guest(player.token)
    assert (await elsewhere.call("check_in"))["matches"] == [{"table": table, "ladder": "bots"}]
    await player.call("leave", table=table)
    await player.socket.close()
    (game,) = (await profile_with(node, player.handle, 1))["games"]
    assert (game["place"], game["forfeit"]) == (4, True)
    (told,) = await elsewhere.until(partial(pushed, elsewhere, "forfeited"))
    (listed,) = (await elsewhere.call("list_games"))["games"]
    assert (told["table"], told["reason"]) == (table, "left")
    assert (listed["result"], listed["seat"] in listed["winners"]) == (game["result"], False)
    assert (await elsewhere.call("watch", table=table))["view"]["result"] == game["result"]
    assert game["change"] < 0
    await eventually(lambda: table not in json.dumps(fetch(node, "/v1/live")["games"]))


async def test_a_private_game_is_not_rated_and_shows_nowhere(members, node):
    player = await members.new()
    table = await player.create({"hand_size": 4, "contracts": [{"trios": 1}], "players": 2})
    await player.call("join", table=table)
    await player.call("add_bot", table=table)
    await player.play_out()
    pages = [fetch(node, path) for path in (f"/v1/players/{player.handle}", "/v1/live", "/v1/ladders/bots")]
    assert pages[0]["played"] == 0
    assert table not in json.dumps(pages)


async def test_a_full_server_refuses_seeks_and_tournaments_with_the_reason(launch, peers):
    server = launch(Server)
    player = await peers.hello(server)
    await player.call("register", handle="early")
    server.stop()
    server.command += ["--limit", "disk_reserve_bytes=1e12"]
    player = await peers.hello(server.start(), token=player.token)
    for reply in (
        await player.call("seek", ladder="people"),
        await player.call("create_tournament", name="x", rounds=1),
    ):
        assert (reply["limit"], "disk is nearly full" in reply["message"]) == ("server_full", True)


async def test_a_rated_game_cannot_be_paused(members):
    (player,) = await members.seeking(1)
    table = (await matched(player))["table"]
    await player.call("join", table=table)
    await player.event("deal_started")
    assert (await player.call("pause", table=table))["cause"] == "contest"
    await player.play_out()
