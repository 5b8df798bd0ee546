import json
import subprocess
import urllib.request
from collections import Counter
from functools import cache
from typing import get_args

import msgspec
import pytest
from jsonschema import Draft7Validator, ValidationError
from websockets.sync.client import connect

from continental_protocol.asyncapi import document
from continental_protocol.commands import AnyCommand, ClubCommand, Command, LeagueCommand, TournamentCommand, type_of
from continental_protocol.events import AnyEvent, Event
from continental_protocol.frames import AnyFrame, ClubFrame, Frame, LeagueFrame, TournamentFrame
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from tests.docs.node import ROOT, need_node

PARSE = """
import { text } from "node:stream/consumers";
import { Parser } from "@asyncapi/parser";
const { document, diagnostics } = await new Parser().parse(await text(process.stdin));
const problems = diagnostics.filter(({ severity }) => severity <= 1).map(({ message }) => message);
console.log(JSON.stringify({ problems, messages: document?.allMessages().all().map((message) => message.id()) }));
"""
TYPES = {type_of(kind) for kind in (*get_args(AnyCommand), *get_args(AnyFrame))}
LEAGUE_TYPES = set(map(type_of, get_args(LeagueCommand | LeagueFrame | TournamentCommand | TournamentFrame)))
CLUB_TYPES = set(map(type_of, get_args(ClubCommand | ClubFrame)))


def parse(text):
    need_node("@asyncapi/parser")
    command = ["node", "--input-type=module", "--eval", PARSE]
    return json.loads(subprocess.run(command, input=text, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout)


@cache
def validator(kind):
    components = document()["components"]
    return Draft7Validator(components["messages"][kind]["payload"] | {"components": components})


def test_the_official_parser_accepts_the_served_document_without_a_warning(server):
    parsed = parse(server.get("/v1/asyncapi.json")[1])
    assert parsed["problems"] == []
    assert set(parsed["messages"]) == TYPES


@pytest.mark.parametrize(
    "message",
    [
        {"type": "draw", "table": "t", "prompt": 1, "source": "sleeve"},
        {"type": "join", "tabel": "t"},
        {"type": "discard", "table": "t", "prompt": 1, "card": "1X"},
        {"type": "create_table", "rules": {"playres": 3}},
        {"type": "create_table", "rules": {"players": 9}},
        {"type": "create_table", "rules": {"preset": "bridge"}},
        {"type": "create_table", "rules": {"contracts": [{"pairs": 2}]}},
        {"type": "update", "table": "t", "seq": 1, "at": 1, "events": [{"type": "discarded", "seat": 0}]},
    ],
)
def test_the_schemas_refuse_what_is_wrong(message):
    with pytest.raises(ValidationError):
        validator(message["type"]).validate(message)


def test_every_schema_field_and_listed_word_has_a_description():
    """If this fails, put a docstring under the class, the field or the member that it names."""
    schemas = document()["components"]["schemas"]
    fields = {f"{name}.{key}": field for name in schemas for key, field in schemas[name].get("properties", {}).items()}
    assert [name for name, schema in (schemas | fields).items() if not schema["description"]] == []
    assert [
        line for schema in schemas.values() for line in schema["description"].split("\n") if line.endswith(": ")
    ] == []


def test_every_object_and_list_of_words_has_a_name():
    """If this fails, make the `Literal` a type alias with a docstring."""

    def is_anonymous(schema):
        inner = [*schema.get("oneOf", ()), *filter(None, [schema.get("items")])]
        return "enum" in schema or "properties" in schema or any(map(is_anonymous, inner))

    for name, schema in document()["components"]["schemas"].items():
        assert [key for key, field in schema.get("properties", {}).items() if is_anonymous(field)] == [], name


@pytest.mark.parametrize(("base", "union"), [(Command, AnyCommand), (Frame, AnyFrame), (Event, AnyEvent)], ids=range(3))
def test_every_message_is_in_its_union(base, union):
    def leaves(kind):
        return {leaf for child in kind.__subclasses__() for leaf in leaves(child)} or {kind}

    assert leaves(base) == set(get_args(union))


@pytest.mark.parametrize("preset", PRESETS)
def test_a_presets_options_and_its_full_rules_fit_the_schema_of_options(preset):
    full = json.loads(msgspec.json.encode(make_rules({"preset": preset})))
    assert set(document()["components"]["schemas"]["RuleSet"]["required"]) == set(full)
    for rules in (full, {"preset": preset, "points": {"ace": 1}, "contracts": [{"trios": 1}]}):
        validator("create_table").validate({"type": "create_table", "rules": rules})


@pytest.mark.parametrize(
    ("headers", "host", "protocol"),
    [
        ({}, None, "ws"),
        ({"Host": "cards.example.org", "X-Forwarded-Proto": "https"}, "cards.example.org", "wss"),
        ({"X-Forwarded-Host": "[::1]:8443, inner", "X-Forwarded-Proto": "HTTPS, http"}, "[::1]:8443", "wss"),
        ({"Forwarded": 'for=192.0.2.1;Proto=https;host="cards.example.org:444"'}, "cards.example.org:444", "wss"),
        ({"X-Forwarded-Host": "[<b>"}, None, "ws"),
    ],
)
def test_the_document_names_the_address_that_was_asked(server, headers, host, protocol):
    request = urllib.request.Request(f"{server.url}/v1/asyncapi.json", headers=headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        servers = json.load(response)["servers"]
    assert servers == {"server": {"host": host or f"127.0.0.1:{server.port}", "protocol": protocol}}


def test_a_public_url_keeps_its_path():
    [server] = document("https://example.org/cards/")["servers"].values()
    assert server == {"host": "example.org", "protocol": "wss", "pathname": "/cards"}


def test_a_plain_request_for_the_websocket_is_told_to_upgrade(server):
    assert server.get("/v1/ws")[0] == 426


class Checked:
    """A connection that holds each message, and each reply's kind, to the document."""

    def __init__(self, socket):
        self.socket = socket
        self.seen = Counter()
        self.table = self.prompt = None
        self.over = False
        self.operations = document()["operations"]

    def check(self, message):
        validator(message["type"]).validate(message)
        self.seen[message["type"]] += 1
        return message

    def read(self):
        frame = self.check(json.loads(self.socket.recv()))
        self.prompt = frame.get("prompt", self.prompt)
        self.over |= any(event["type"] == "game_ended" for event in frame.get("events", ()))
        return frame

    def ask(self, type, **fields):
        self.socket.send(json.dumps(self.check({"type": type, "id": "asked", **fields})))
        while (reply := self.read()).get("re") != "asked":
            pass
        listed = self.operations[type]["reply"]["messages"]
        assert {"$ref": f"#/channels/socket/messages/{reply['type']}"} in listed
        return reply


def test_every_message_of_a_whole_game_fits_its_schema_in_both_directions(server):
    hand = ["5C", "5D", "JK", "9C", "9D", "9H", "5H", "5S", "KC", "KD", "2S", "3D"]
    deck = [card for mine, low in zip(hand, "23467TJQ2346", strict=True) for card in (mine, low + "H")]
    rules = {"players": 2, "swap_wilds": "any", "discarder_may_claim": True, "contracts": [{"trios": 2}] * 2}
    wishes = ["lay_down", "swap", "lay_off", "discard", "draw", "may_i"]
    with connect(server.ws_url, proxy=None) as socket:
        peer = Checked(socket)
        peer.ask("ping")
        peer.ask("list_games")
        peer.ask("hello", name="Draft", device="Test")
        peer.ask("save_rules", name="Ours", rules={"contracts": ["a run of 7", {"melds": [{"kind": "set"}]}]})
        peer.ask("list_rules")
        peer.ask("delete_rules", name="Ours")
        peer.ask("rename", name="Schema")
        peer.ask("inspect_code", code=peer.ask("link_device")["code"])
        peer.ask("new_recovery_key")
        peer.ask("list_devices")
        peer.ask("sign_out", device="0" * 12)
        while not peer.seen["renamed"]:
            peer.read()
        peer.ask("join", table=peer.ask("create_table", public=True)["table"], entropy="salt")
        peer.ask("list_tables")
        peer.seen.update(LEAGUE_TYPES)  # which tests/league/test_schema.py sends
        peer.seen.update(CLUB_TYPES)  # which tests/club holds to the schema
        timing = {"bot_ms": 0, "pause_ms": 0, "window_ms": 60_000}
        table = peer.ask("create_table", rules=rules, timing=timing, decks=[deck], dealer=1, seed=1)["table"]
        peer.ask("watch", table=table)
        peer.ask("join", table=table)
        peer.ask("add_bot", table=table, level="easy")
        while not peer.over:
            if not (moves := peer.prompt and peer.prompt["moves"]):
                peer.read()
                continue
            move = next(move for wish in wishes for move in moves if move["type"] == wish)
            if move["type"] == "lay_down" and not peer.seen["lay_down"]:
                move["melds"] = [hand[:3], hand[3:6]]
                peer.ask("hint", table=table)
            peer.ask(**(moves[1] if move["type"] == "may_i" and peer.seen["may_i"] else move))
        assert peer.ask("join", table=table, after=0)["missed"]
        peer.ask("list_games")
        peer.ask("rematch", table=table)
        peer.ask("leave", table=table)
        table = peer.ask("create_table", hosted=True)["table"]
        peer.ask("join", table=table, rejoin=False)
        peer.ask("change_table", table=table, rules={"players": 2}, timing={"bot_ms": 10_000}, public=True)
        for command in ("add_bot", "remove", "add_bot", "offer_seat"):
            assert peer.ask(command, table=table, seat=1)["type"] == "ok"
        for command in ("take_host", "start", "auto_pass", "ask_useful_only", "pause", "resume"):
            assert peer.ask(command, table=table)["type"] == "ok"
        assert peer.ask("allow_hints", table=table, seat=0)["type"] == "ok"
        assert peer.ask("ready", table=table)["code"] == "too_late"
        peer.ask("want_seat", table=table, on=False)
        peer.ask("hand_to_bot", table=table, seat=0)
        peer.ask("say", table=table, text="Hello")
        peer.ask("react", table=table, emote="wow")
        peer.ask("list_games", unfinished=True)
        peer.ask("give_up", table=table)
    assert set(peer.seen) == TYPES
