"""An operator's commands on tables, with players at them."""

import asyncio
import os
import pty
import re

import pytest
import redis

from tests.admin.commands import id_of
from tests.cli.commands import finish, start
from tests.keeping.games import copies, finished_game, listed, record_of
from tests.server.peer import eventually
from tests.support.deployments import socket_of


async def test_a_table_is_listed_and_shown_without_its_cards_or_secrets(server, peers, admin):
    table, players = await peers.seated(server, humans=2)
    (row,) = [row for row in await admin("tables") if row["table"] == table]
    assert [seat["player"] for seat in row["seats"]] == [*map(id_of, players), None, None]
    assert re.search(rf'{table}  playing .* "P0", "P1", Carmen \(bot\)', await admin.text("tables"))

    shown = await admin("show", f" {server.url}/#table={table}")
    assert (shown["deal"], shown["turn"], shown["connected"], shown["kept_in"]) == (1, 0, [0, 1], ["redis"])
    both = await admin.text("show", table.upper()) + await admin.text("show", table, "--json")
    assert re.search(rf"0 +{id_of(players[0])} +0  connected, in turn +P0", both)
    assert not re.search(r"\b[2-9TJQKA][CDHS]\b|[♣♦♥♠]|[\w-]{32}", both)
    assert "no such table" in await admin.failure("show", "a" * 24)
    assert "no such table" in await admin.failure("show", "short")


async def test_a_freed_seat_is_seen_at_once_at_the_table_and_in_the_public_list(server, peers, admin):
    ada = await peers.hello(server)
    table = await ada.create(public=True)
    await ada.call("join", table=table)
    await ada.call("add_bot", table=table)
    assert "house bot's" in await admin.failure("free-seat", table, 1)
    assert "from 0 to 3" in await admin.failure("free-seat", table, 4)
    for _ in range(2):
        assert await admin.text("free-seat", table, 0) == "Seat 0 is free.\n"
    await ada.event("player_left", seat=0)
    assert [row["free_seats"] for row in (await ada.call("list_tables"))["tables"] if row["table"] == table] == [3]

    table, (bo, _) = await peers.seated(server, humans=2, rules={"may_i": "off"})
    assert await admin.text("free-seat", table, 0) == "A house bot plays seat 0.\n"
    await bo.event("player_away", seat=0)
    await bo.event("discarded", seat=0)
    await admin("delete", table, "--yes")
    assert await bo.closed() == 1012


async def test_a_game_that_a_house_bot_finished_says_so_in_the_list(server, peers):
    table, (ada, bo) = await peers.seated(server, humans=2, rules={"hand_size": 6, "contracts": [{"trios": 1}]}, seed=1)
    await ada.call("leave", table=table)
    await bo.play_out()
    assert (await ada.call("list_games"))["games"][0]["away"] == [0]


async def test_an_ended_game_is_told_listed_and_archived(server, peers, admin):
    table, (ada, _) = await peers.seated(server, humans=2)
    assert "--yes" in await admin.failure("end", table)
    for _ in range(2):
        assert (await admin("end", table, "--yes"))["ended_early"]
        assert copies(server.data_dir / "archive", table)
    await ada.event("game_ended")
    assert [(row["table"], row["ended_early"]) for row in (await ada.call("list_games"))["games"]] == [(table, True)]
    assert (await record_of(server, table)).totals == [0] * 4
    assert "has not started" in await admin.failure("end", await ada.create(), "--yes")


async def test_deleting_asks_first_and_then_leaves_nothing(server, peers, admin):
    table, player, ended = await finished_game(peers, server)
    await eventually(lambda: copies(server.data_dir / "archive", table))
    await player.call("leave", table=table)
    await player.call("watch", table=table)
    (row,) = await admin("tables", "--finished", "--limit", 1)
    assert (row["table"], [seat["total"] for seat in row["seats"]]) == (table, ended["totals"])
    assert table not in await admin.text("tables")
    assert "--yes" in await admin.failure("delete", table)
    for mistyped in (table[:14], table[:-4] + "2222"):
        assert "no such table" in await admin.failure("delete", mistyped, "--yes")

    async def answer(text):
        ours, theirs = pty.openpty()
        process = start("admin", "--data-dir", server.data_dir, "delete", table, stdin=theirs)
        os.write(ours, text)
        try:
            return await asyncio.to_thread(finish, process)
        finally:
            os.close(ours)
            os.close(theirs)

    (server.data_dir / "redis/before-restore").mkdir()
    status, _, errors = await answer(b"\n")
    assert "before-restore" in errors
    assert status == 1 and '"P0"' in errors and await listed(player) == [table]
    assert (await answer(b"y\n"))[:2] == (0, f"Deleted table {table}.\n")
    assert await player.closed() == 1012
    player = await peers.hello(server, token=player.token)
    assert await listed(player) == [] and not copies(server.data_dir / "archive", table)
    assert server.get(f"/v1/tables/{table}/record")[0] == 404
    assert (await (await peers.hello(server)).call("watch", table=table))["code"] == "no_such_table"
    assert "no such table" in await admin.failure("delete", table, "--yes")


@pytest.mark.parametrize("entry", [("1", "damaged"), ("999", "of a later release")])
async def test_a_table_that_cannot_be_read_is_listed_and_can_be_deleted(server, peers, admin, entry):
    table = await (await peers.hello(server)).create()
    with redis.Redis(unix_socket_path=socket_of(server)) as client:
        client.xadd(f"continental:{{{table}}}:log", dict([entry]))
    assert [row["status"] for row in await admin("tables") if row["table"] == table] == ["unreadable"]
    assert await admin.failure("show", table)
    await admin("delete", table, "--yes")
    assert table not in await admin.text("tables")
