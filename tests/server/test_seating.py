import asyncio
import hashlib
import json

import pytest

from tests.server.peer import ONE_DEAL, SLOW


async def listed(peer, table):
    return next((row for row in (await peer.call("list_tables"))["tables"] if row["table"] == table), None)


async def test_the_game_starts_in_a_step_after_the_last_joiners_snapshot(server, peers):
    _, players = await peers.seated(server)
    snapshot, start = players[3].frames[1:3]
    assert snapshot["view"]["status"] == "waiting" and start["seq"] == snapshot["seq"] + 1
    assert [event["type"] for event in start["events"]] == [
        "dealer_chosen",
        "deal_started",
        "turn_started",
        "window_opened",
    ]


async def test_a_named_seat_is_taken_or_refused_with_the_cause(server, peers):
    ada, bo = await peers.hello(server), await peers.hello(server)
    table = await ada.create()
    assert (await ada.call("join", table=table, seat=2))["seat"] == 2
    assert (await ada.call("join", table=table, seat=1))["seat"] == 2
    assert "free: 0, 1, 3" in (await bo.call("join", table=table, seat=2))["message"]
    assert (await bo.call("join", table=table, seat=4))["code"] == "bad_message"
    assert (await bo.call("add_bot", table=table))["code"] == "not_allowed"
    assert (await bo.call("join", table=table))["seat"] == 0
    assert (await bo.call("add_bot", table=table, level="strong"))["type"] == "ok"
    assert (await ada.event("player_joined", seat=1))["level"] == "strong"


async def test_two_who_ask_for_one_seat_at_once_do_not_both_get_it(server, peers):
    rivals = [await peers.hello(server) for _ in range(6)]
    table = await rivals[0].create()
    sent = [await rival.send("join", table=table, seat=1) for rival in rivals]
    replies = [await rival.reply(id) for rival, id in zip(rivals, sent, strict=True)]
    assert sorted(reply.get("code", "seated") for reply in replies) == ["seated"] + ["table_full"] * 5


async def test_a_leavers_other_connection_does_not_see_the_next_players_cards(server, peers):
    leaver = await peers.hello(server)
    other = await peers.hello(server, token=leaver.token)
    table = await leaver.create()
    for peer in (leaver, other):
        await peer.call("join", table=table)
    assert (await leaver.call("give_up", table=table))["type"] == "ok"
    for _ in range(4):
        await leaver.call("add_bot", table=table)
    assert "hand" not in await other.event("deal_started")
    assert other.prompt is None and not leaver.events("deal_started")


async def test_each_connection_of_a_player_may_move_and_only_the_sender_gets_re(server, peers):
    table, players = await peers.seated(server)
    twin = await peers.hello(server, token=players[0].token)
    await twin.call("join", table=table)
    update = await twin.move("draw", source="discard")
    assert await players[0].asked("play") == update["prompt"]
    assert "re" not in players[0].updates[-1]


async def test_leaving_a_game_hands_the_seat_to_a_house_bot_until_the_next_join(server, peers):
    table, players = await peers.seated(server, rules={"may_i": "off"})
    await players[0].call("leave", table=table)
    await players[1].event("player_away", seat=0)
    await players[1].event("discarded", seat=0)
    assert not players[0].events("discarded")
    snapshot = await players[0].call("join", table=table)
    assert not snapshot["view"]["seats"][0]["away"]
    await players[1].event("player_back", seat=0)


async def test_the_lobby_follows_a_public_table_from_creation_to_the_end(server, peers):
    ada = await peers.hello(server)
    table, private, practice = [
        await ada.create(ONE_DEAL, public=p, seed=s) for p, s in ((True, None), (False, None), (True, 1))
    ]
    assert not await listed(ada, private) and not await listed(ada, practice)
    assert (await listed(ada, table))["free_seats"] == 4
    await ada.call("join", table=table, seat=1)
    row = await listed(ada, table)
    assert (row["status"], row["free_seats"], row["names"]) == ("waiting", 3, [None, "Ada", None, None])
    assert row in json.loads(server.get("/v1/tables")[1])["tables"]
    for _ in range(3):
        await ada.call("add_bot", table=table)
    await ada.event("deal_started")
    assert (await listed(ada, table))["status"] == "playing"
    await ada.play_out()
    assert not await listed(ada, table)


async def test_the_secret_is_promised_at_creation_and_told_at_the_end(server, peers):
    ada = await peers.hello(server)
    created = await ada.call("create_table", rules=ONE_DEAL, timing=SLOW)
    await ada.call("join", table=created["table"], entropy="dice: 4 2")
    for _ in range(3):
        await ada.call("add_bot", table=created["table"])
    secret = (await ada.play_out())["secret"]
    assert hashlib.sha256(secret.encode()).hexdigest() == created["commitment"]
    assert sum(secret in json.dumps(frame) for frame in ada.frames) == 1


async def test_a_rematch_is_one_new_table_with_the_same_rules_and_bots(server, peers):
    table, players = await peers.seated(server, humans=2, rules=ONE_DEAL)
    assert (await players[0].call("rematch", table=table))["code"] == "not_allowed"
    await asyncio.gather(*(player.play_out() for player in players))
    assert (await (await peers.hello(server)).call("rematch", table=table))["code"] == "not_allowed"
    first, second = await asyncio.gather(*(player.call("rematch", table=table) for player in players))
    assert (first["table"], first["commitment"]) == (second["table"], second["commitment"])
    view = (await players[1].call("join", table=first["table"], seat=1))["view"]
    assert [seat and seat["bot"] for seat in view["seats"]] == [None, False, True, True]
    assert view["rules"]["contracts"] == [{"trios": 1, "straights": 0}] and not view["practice"]
    assert first["table"].encode() not in server.get(f"/v1/tables/{table}/record")[1]


@pytest.mark.parametrize(
    "options, named",
    [
        ({"rules": {"playres": 3}}, "`players`"),
        ({"rules": {"players": 9}}, "players"),
        ({"rules": {"points": [[[[[[[[[[1]]]]]]]]]]}}, "nests"),
        ({"rules": {"hand_size": 20, "contracts": [{"straights": 5}]}}, "4 straights"),
        ({"decks": [None, ["JK"] * 5]}, "JK for deal 2"),
        ({"dealer": 4}, "`dealer`"),
        ({"decks": [["9h", "9H", "9H"]]}, "9H"),
        ({"decks": [[]] * 8}, "7 deals"),
        ({"timing": {"turn": 5}}, "`turn_ms`"),
    ],
)
async def test_a_table_that_cannot_be_is_refused_with_the_cause(server, peers, options, named):
    reply = await (await peers.hello(server)).call("create_table", **options)
    assert reply["code"] == "bad_message" and named in reply["message"]


@pytest.mark.parametrize("table", ["", "lobby", "a" * 24, "}{" * 12, "a" * 24 + "\n", "*"])
async def test_text_that_is_no_tables_id_finds_nothing(server, peers, table):
    peer = await peers.hello(server)
    for command in ("join", "watch", "add_bot", "leave", "rematch"):
        assert (await peer.call(command, table=table))["code"] == "no_such_table"


async def test_only_the_players_of_a_hosted_table_hear_who_wants_a_seat(server, peers):
    host, late, watcher = [await peers.hello(server, name) for name in ("Ada", "Di", "Eva")]
    table, unhosted = await host.create(ONE_DEAL, hosted=True), await host.create(ONE_DEAL)
    await host.call("join", table=table)
    assert (await late.call("want_seat", table=table))["code"] == "not_allowed"
    for peer, watched in ((late, table), (late, unhosted), (watcher, table)):
        await peer.call("watch", table=watched)
    for peer, asked in ((late, unhosted), (host, table)):
        assert (await peer.call("want_seat", table=asked))["code"] == "not_allowed"
    for on in (None, False):
        assert (await late.call("want_seat", table=table, on=on))["type"] == "ok"

    async def heard(peer):
        await peer.call("ping")
        return [(frame["name"], frame["on"]) for frame in peer.frames if frame["type"] == "seat_wanted"]

    assert (await heard(host), await heard(watcher)) == ([("Di", True), ("Di", False)], [])
    row = json.loads(server.get(f"/v1/tables/{table}")[1])
    assert (row["names"][row["host"]], server.get("/v1/tables/none")[0]) == ("Ada", 404)
