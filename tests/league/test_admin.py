import asyncio

from tests.admin.commands import id_of
from tests.league.members import fetch, matched, play_match, profile_with
from tests.league.test_tournaments import finished, open_tournament


def on_ladder(node, handle):
    return handle in [row["handle"] for row in fetch(node, "/v1/ladders/bots")["rows"]]


async def test_an_operator_voids_deletes_and_rebuilds(members, admin, node):
    (player,) = await members.seeking(1)
    table, _ = await play_match(player)
    rating = (await profile_with(node, player.handle, 1))["rating"]
    await admin("void", table)
    assert (fetch(node, f"/v1/players/{player.handle}")["games"], on_ladder(node, player.handle)) == ([], False)
    await admin("void", table, "--undo")
    assert fetch(node, f"/v1/players/{player.handle}")["rating"] == rating
    await admin("delete", table, "--yes")
    assert (await admin("rebuild-ratings"))["changed"] == 0
    assert fetch(node, f"/v1/players/{player.handle}")["played"] == 0
    assert "no finished game" in await admin.failure("void", table)


async def test_a_ban_hides_a_handle_and_an_erasure_frees_it(members, admin, node):
    (player,) = await members.seeking(1)
    await play_match(player)
    await profile_with(node, player.handle, 1)
    _, tournament = await open_tournament(members, [player], 1)
    await admin("ban", id_of(player))
    assert (node.get(f"/v1/players/{player.handle}")[0], on_ladder(node, player.handle)) == (404, False)
    assert (await (await members.guest()).call("register", handle=player.handle))["code"] == "handle_taken"
    assert f"{player.handle} (banned)" in await admin.text("handles", player.handle)
    await admin("unban", id_of(player))
    assert on_ladder(node, player.handle)
    await admin("erase", id_of(player), "--yes")
    assert (on_ladder(node, player.handle), fetch(node, f"/v1/tournaments/{tournament}")["rows"]) == (False, [])
    heir = await members.new(handle=player.handle)
    assert fetch(node, f"/v1/players/{heir.handle}")["games"] == []
    assert (await admin("free-handle", heir.handle, "--yes"))["player"] == id_of(heir)
    assert (await heir.call("check_in")).get("handle") is None


async def test_a_tournament_does_not_wait_for_a_banned_entrant(members, admin):
    present, banned = players = [await members.new() for _ in range(2)]
    organiser, tournament = await open_tournament(members, players, 1, players=2)
    await admin("ban", id_of(banned))
    await organiser.call("start_tournament", tournament=tournament)
    view = (await present.call("join", table=(await matched(present))["table"]))["view"]
    assert all(view["seats"])
    await present.play_out()


async def test_a_tournament_goes_on_past_a_deleted_table_until_an_operator_ends_it(members, admin, node):
    players = [await members.new() for _ in range(2)]
    organiser, tournament = await open_tournament(members, players, 5, players=2)
    await organiser.call("start_tournament", tournament=tournament)
    await admin("delete", (await matched(players[0]))["table"], "--yes")
    await matched(players[0], 2)
    await admin("end-tournament", tournament, "--yes")
    await asyncio.gather(*(play_match(player, 2) for player in players))
    standings = await finished(node, tournament)
    assert (standings["round"], sum(row["points"] for row in standings["rows"])) == (2, 2)
    assert "2/5" in next(line for line in (await admin.text("tournaments")).splitlines() if tournament in line)
    await admin("delete-tournament", f"{node.url}/#tournament={tournament}", "--yes")
    assert node.get(f"/v1/tournaments/{tournament}")[0] == 404
