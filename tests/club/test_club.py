"""A club's door, its admins, and the way back in for a member who has lost their device."""

import asyncio
import secrets
import subprocess
from contextlib import ExitStack
from typing import get_args

import msgspec
import pytest
import redis

from continental_protocol import commands as cmd
from continental_server.net.routes import ROUTES
from tests.club.clubs import Club
from tests.server.peer import eventually
from tests.support.servers import CONTINENTAL, Server

NOBODY = "0" * 16
# A value for each field that some command requires.
FIELDS = {
    "table": "none", "tournament": "none", "prompt": 1, "seat": 0, "name": "Somebody", "handle": "Somebody",
    "code": "none", "device": "0" * 12, "text": "hi", "emote": "wow", "ladder": "people", "rounds": 1, "tables": 1,
    "source": "stock", "card": "AS", "melds": [], "meld": 0, "player": NOBODY, "invitation": NOBODY, "request": NOBODY,
    "approve": True, "rules": {}, "file": "", "port": 1,
}  # fmt: skip
# All that a stranger may ask. None of it tells of games or members.
OPEN_PATHS = {
    "/healthz", "/readyz", "/v1/ws", "/v1/presets", "/v1/openapi.json", "/v1/asyncapi.json", "/v1/reference",
    "/v1/reference.css", "/sdk/{file:path}", "/{file:path}", "/v1/browser/{port}/players", "/v1/club/invitation",
    "/v1/club/returns", "/metrics",
}  # fmt: skip
FOR_ADMINS = {
    "show_admin", "list_admin_log", "invite", "revoke_invitation", "rename_member", "ban_member", "appoint_admin",
    "change_club", "start_season", "answer_return",
}  # fmt: skip


def refusal(reply):
    return reply.get("code"), reply.get("cause")


async def test_every_command_and_route_as_a_stranger_a_member_a_banned_member_and_an_admin(club):
    admin, member, banned = await club.admin(), await club.member(), await club.admin()
    await admin.call("ban_member", player=banned.player)
    assert await banned.closed() == 1008
    stranger, turned_away = await club.knock(name="Stranger")
    outcast, shut_out = await club.knock(token=banned.token)
    assert (refusal(turned_away), shut_out["code"]) == (("not_allowed", "members_only"), "not_allowed")

    for kind in set(get_args(cmd.AnyCommand)) - {cmd.Hello, cmd.Ping}:
        name = cmd.type_of(kind)
        fields = {field.name: FIELDS[field.name] for field in msgspec.structs.fields(kind) if field.required}
        for outsider in (stranger, outcast):
            assert (await outsider.call(name, **fields))["code"] == "hello_first", name
        assert ((await member.call(name, **fields)).get("cause") == "not_admin") == (name in FOR_ADMINS), name
        assert (await admin.call(name, **fields)).get("cause") != "not_admin", name

    for route in ROUTES:
        path = route.path.replace(":path", "").format(**FIELDS)
        statuses = [club.http(path, who, method=route.method)[0] for who in (None, banned, member, admin)]
        if route.path in OPEN_PATHS:
            assert len(set(statuses)) == 1, path
        else:
            assert statuses[:2] == [401, 403] and not {401, 403, 500} & set(statuses[2:]), path
    assert club.http("/metrics", admin)[0] == 404
    assert club.server.get("/v1/tables", {"Authorization": "Bearer wrong"})[0] == 401


async def test_an_invitation_admits_many_until_it_is_revoked_and_an_admins_admits_one(club):
    link, for_admin = await club.link(), await club.link("--admin")
    code = link.removeprefix(f"{club.server.url}/#invite=")
    assert club.http("/v1/club/invitation", body={"invitation": link}) == (200, {"club": "The Millers", "admin": False})
    first, _ = await club.member(link=code), await club.member(link=f" {code.lower().replace('-', ' ')} ")
    await club.operator("revoke", link)
    assert refusal((await club.knock(name="Late", invitation=code))[1]) == ("not_allowed", "bad_invitation")
    assert club.http("/v1/club/invitation", body={"invitation": link})[1]["cause"] == "bad_invitation"

    assert (await first.call("become_admin", invitation=await club.link()))["code"] == "not_allowed"
    for _ in range(2):
        assert (await first.call("become_admin", invitation=for_admin))["type"] == "ok"
    assert (await first.call("show_club"))["admin"]
    assert refusal((await club.knock(name="Second", invitation=for_admin))[1]) == ("not_allowed", "bad_invitation")
    assert code not in club.server.log.read_text() and "admin invite --admin" in club.server.log.read_text()


async def test_names_differ_but_a_lost_welcome_can_be_asked_for_again(club):
    hello = {"name": "Åsa", "invitation": await club.link("--admin"), "attempt": secrets.token_hex()}
    (_, first), (admin, again) = await club.knock(**hello), await club.knock(**hello)
    assert (first["player"], first["token"], first["club"]) == (again["player"], again["token"], "The Millers")
    assert refusal((await club.knock(name=" åSA", invitation=await club.link()))[1]) == ("not_allowed", "name_taken")
    other = await club.member()
    assert (await other.call("rename", name="ÅSA"))["cause"] == "name_taken"
    assert (await admin.call("rename_member", player=other.player, name="åsa"))["cause"] == "name_taken"


async def test_what_admins_do_reaches_the_members_and_the_log(club):
    admin, member, nuisance = await club.admin("Chair"), await club.member(), await club.member("Nuisance")
    table, invitation = await club.table(member, nuisance), (await admin.call("invite", days=1))["code"]
    await admin.call("rename_member", player=member.player, name="Renamed")
    assert (await member.pushed("renamed"))["name"] == (await nuisance.event("player_renamed"))["name"] == "Renamed"
    await admin.call("ban_member", player=nuisance.player)
    await member.event("player_away")
    assert (await club.knock(name="Again", invitation=invitation))[1]["code"] == "not_allowed"
    for _ in range(2):
        await admin.call("change_club", notice="Friday\r\nhttps://call.example/x", rules={"preset": "carioca"})
    assert (await admin.call("change_club", rules={"players": 1}))["code"] == "bad_message"
    await member.pushed("club_changed")
    page = await member.call("show_club")
    assert page["notice"] == "Friday\nhttps://call.example/x" and {"Chair", "Renamed"} <= set(page["online"])
    assert "Nuisance" not in page["online"] and not page["admin"]
    for rules, preset in ((None, "carioca"), ({}, "continental")):
        table = await member.create(rules)
        assert (await member.call("watch", table=table))["view"]["rules"]["preset"] == preset

    await admin.call("appoint_admin", player=member.player)
    assert (await member.call("appoint_admin", player=member.player, on=False))["code"] == "not_allowed"
    await member.call("appoint_admin", player=admin.player, on=False)
    assert (await admin.call("show_admin"))["cause"] == "not_admin"
    log = (await member.call("list_admin_log"))["rows"]
    assert [(row["admin"], row["action"], row["member"]) for row in log[:7]] == [
        ("Renamed", "dismiss", "Chair"), ("Chair", "appoint", "Renamed"), ("Chair", "rules", None),
        ("Chair", "notice", None), ("Chair", "ban", "Nuisance"), ("Chair", "rename", "Renamed"),
        ("Chair", "invite", None),
    ]  # fmt: skip


async def ask_back(club, admin, member):
    """The device's way to ask again, and the request as the admin sees it."""
    body = {"invitation": await club.link(), "name": member.name.upper(), "attempt": secrets.token_hex()}
    number = club.http("/v1/club/returns", body=body)[1]["number"]
    [request] = [row for row in (await admin.call("show_admin"))["returns"] if row["name"] == member.name]
    assert request["number"] == number
    return lambda: club.http("/v1/club/returns", body=body)[1], request["request"]


async def test_a_member_is_let_back_to_their_seat_and_everybody_is_told(club):
    admin, unlucky, opponent = await club.admin(), await club.member(), await club.member()
    table = await club.table(unlucky, opponent)
    ask, request = await ask_back(club, admin, unlucky)
    await admin.call("answer_return", request=request, approve=False)
    assert (ask()["status"], (await admin.call("show_club"))["waiting"]) == ("declined", 0)

    ask, request = await ask_back(club, admin, unlucky)
    assert ask()["code"] is None and (await admin.call("show_club"))["waiting"] == 1
    for _ in range(2):
        await admin.call("answer_return", request=request, approve=True)
    phone, welcome = await club.knock(code=ask()["code"])
    assert welcome["player"] == unlucky.player and (await phone.call("join", table=table))["seat"] == 0
    for peer, where in ((admin, None), (opponent, table), (phone, table)):
        told = {"type": "member_returned", "name": unlucky.name, "admin": admin.name}.items()
        await peer.until(lambda: [one for one in peer.frames if told <= one.items() and one.get("table") == where])  # noqa: B023
    assert [row["name"] for row in (await opponent.call("show_club"))["returns"]].count(unlucky.name) == 1
    assert ask()["status"] == "waiting"  # an answer lets one device in, once


async def test_members_at_one_address_meet_in_a_rated_game_during_which_nobody_is_let_back(launch, peers):
    club = Club(launch(Server, None, "--club", "Home", "--open-metrics", limits=True), peers)
    players = [await club.admin(), *[await club.member(link=link) for link in [await club.link()] * 3]]
    ask_early, request = await ask_back(club, players[0], players[1])
    await players[0].call("answer_return", request=request, approve=True)
    for number, player in enumerate(players):
        await player.call("register", handle=f"Relative{number}")
    await asyncio.gather(*(player.call("seek", ladder="people") for player in players))
    assert len({(await player.pushed("matched"))["table"] for player in players}) == 1
    _, request = await ask_back(club, players[0], players[2])
    assert refusal(await players[0].call("answer_return", request=request, approve=True)) == ("not_allowed", "contest")
    assert ask_early()["cause"] == "contest"
    assert club.http("/metrics")[0] == 200


async def test_standings_follow_seasons_void_and_erase(club):
    admin, ada, bo, cy = await club.admin(), *[await club.member(name) for name in ("=Ada", "Bo", "Cy")]

    def rows(query=""):
        return {
            row["name"]: (row["games"], row["wins"]) for row in club.http(f"/v1/club/standings{query}", ada)[1]["rows"]
        }

    await admin.call("start_season", name="Autumn")
    first, ended = await club.game(ada, bo)
    wins = [int(seat in ended["winners"]) for seat in (0, 1)]
    assert rows() == {"=Ada": (1, wins[0]), "Bo": (1, wins[1])}
    await club.game(ada, cy)
    assert rows()["=Ada"] == (2, 2 * wins[0])
    await club.operator("void", first)
    assert rows() == {"=Ada": (1, wins[0]), "Cy": (1, wins[1])}
    await club.operator("void", first, "--undo")
    await club.operator("erase", cy.player, "--yes")
    assert rows() == {"=Ada": (2, 2 * wins[0]), "Bo": (1, wins[1])}
    assert b",'=Ada,2," in club.http("/v1/club/standings.csv", ada)[1]

    for _ in range(2):
        await admin.call("start_season", name="Winter")
    *_, autumn, winter = club.http("/v1/club/standings", ada)[1]["seasons"]
    assert (autumn["name"], winter["name"], rows()) == ("Autumn", "Winter", {})
    await club.operator("delete", first, "--yes")
    assert rows(f"?season={autumn['number']}") == {"=Ada": (1, wins[0])}
    assert club.http("/v1/club/standings?season=0", ada)[0] == 404


@pytest.mark.slow
async def test_a_club_keeps_its_players_and_stays_closed_until_an_operator_opens_it(launch, peers, tmp_path):
    server = launch(Server, None, "--limit", "keep_new_player_seconds=600")
    club, early = Club(server, peers), await peers.hello(server, "Early")
    assert (await early.call("show_club"))["code"] == "not_found" and "--club" in await club.operator.failure("invite")
    server.stop()
    server.command += ["--club", "The Millers"]
    server.start()
    admin = await club.admin("Chair")
    await admin.call("start_season", name="Winter")
    with redis.Redis(unix_socket_path=str(next(server.data_dir.rglob("*.sock")))) as client:
        assert {client.ttl(key) for kind in ("player", "profile") for key in client.keys(f"*:{kind}")} == {-1}

    backup, restored = tmp_path / "club.backup", tmp_path / "restored"
    for words in (
        ["backup", backup, "--data-dir", server.data_dir],
        ["restore", backup, "--data-dir", restored / "data"],
    ):
        await asyncio.to_thread(subprocess.run, [CONTINENTAL, *words], check=True, capture_output=True)
    server.stop()
    with ExitStack() as stack:
        stack.callback((server := Server(restored)).stop)
        club = Club(server.start(), peers)
        assert (await club.knock(name="Stranger"))[1]["code"] == "not_allowed"
        members = (await (await peers.hello(server, token=admin.token)).call("show_admin"))["members"]
        assert [(row["name"], row["admin"], bool(row["invitation"])) for row in members] == [
            ("Chair", True, True), ("Early", False, False),
        ]  # fmt: skip
        assert club.http("/v1/club/standings", early)[1]["season"]["name"] == "Winter"
        await club.operator("open-club", "--yes")
        await eventually(lambda: server.get("/v1/tables")[0] == 200)
        assert "club" not in (await club.knock(name="Stranger"))[1]
