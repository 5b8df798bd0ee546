"""Both codecs: the same content, clear refusals, and nothing but a refusal for any bytes at all."""

import json
import random

import msgpack
import msgspec
import pytest

from continental_protocol import commands as cmd
from continental_protocol.codecs import JSON, MSGPACK, BadCommand
from continental_protocol.errors import Code, Refused
from continental_protocol.frames import Error
from continental_rules.options import make_rules
from continental_rules.ruleset import RuleSet
from continental_table.entries import Moved
from continental_table.formats.log import decode_entry, encode_entry
from continental_table.hiding import snapshot_for
from continental_table.setup import first_entry
from continental_table.table import Table
from tests.rules.stacked import Stacked

MOVE = {"table": "t", "prompt": 1}
RULES = json.loads(JSON.encode(make_rules({"preset": "spanish"})))
COMMANDS = [
    {"type": "hello", "name": "Åsa", "id": "a"},
    {"type": "hello", "token": "secret"},
    {"type": "hello", "code": "secret", "attempt": "a" * 16, "device": "Phone"},
    {"type": "rename", "name": "Åsa"},
    {"type": "link_device"},
    {"type": "inspect_code", "code": "secret"},
    {"type": "list_devices"},
    {"type": "sign_out", "device": "0" * 12},
    {"type": "new_recovery_key"},
    {"type": "ping", "id": 7},
    {"type": "create_table", "rules": RULES, "timing": {"turn_ms": 500}, "public": True},
    {"type": "create_table", "seed": 3, "decks": [["JK", "AS"]], "dealer": 2},
    {"type": "list_tables"},
    {"type": "list_games"},
    {"type": "join", "table": "t", "seat": 1, "after": 0, "at": 5, "entropy": "abc"},
    {"type": "watch", "table": "t"},
    {"type": "add_bot", "table": "t", "level": "easy"},
    {"type": "leave", "table": "t"},
    {"type": "rematch", "table": "t"},
    {"type": "draw", "source": "stock", **MOVE},
    {"type": "may_i", **MOVE},
    {"type": "pass", **MOVE},
    {"type": "lay_down", "melds": [["7C", "7D", "JK"]], **MOVE},
    {"type": "lay_off", "meld": 0, "card": "TH", "end": "low", **MOVE},
    {"type": "swap", "meld": 0, "card": "TH", **MOVE},
    {"type": "discard", "card": "TH", **MOVE},
]
ODD = [None, True, 0, -1, 3, 2**63, 2**64 - 1, -(2**63), 1.5, 1e308, float("nan"), float("inf"), [], {}, [[]], [None]]
ODD += ["", " ", "\ud800", "a\udfffb", "\x00", "\x1b[2J", "ß", "🃏" * 70, "x" * 5000, "`", "{0}", "twos", "off", "ping"]
ODD_JSON = [10**30, -(10**30), 9 * 10**4299]
ODD_MSGPACK = [b"", b"\xff", msgpack.ExtType(5, b"x"), msgpack.Timestamp(1), msgpack.Timestamp(2**62), (1, (2,))]

both = pytest.mark.parametrize("codec", [JSON, MSGPACK], ids=lambda codec: codec.name)


def pack(codec, frame):
    """With libraries other than the codec's own."""
    return msgpack.packb(frame, unicode_errors="surrogatepass") if codec.binary else json.dumps(frame).encode()


def mutated(value, rng, codec):
    """The value with one part replaced, removed, renamed or deeply nested."""
    odd = rng.choice(ODD + (ODD_MSGPACK if codec.binary else ODD_JSON))
    if not value or not isinstance(value, dict | list) or rng.random() < 0.1:
        for _ in range(rng.choice([0] * 9 + [7, 200])):
            odd = [odd]
        return odd
    value = value.copy()
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    luck = rng.random()
    if luck < 0.1:
        del value[key]
    elif luck < 0.25 and isinstance(value, dict) and not isinstance(odd, dict | list):
        value[odd] = value[key]
    else:
        value[key] = mutated(value[key], rng, codec)
    return value


def take_as_the_server_would(codec, data):
    """Returns whether the frame was accepted. What is accepted can be stored, and any refusal can be sent."""
    try:
        command = codec.decode_command(data)
        if isinstance(command, cmd.CreateTable):
            setup = decode_entry(*encode_entry(first_entry(command, "secret")))
            assert codec.decode_frame(codec.encode(snapshot_for(Table.create("t", setup, 0), None)))
        else:
            assert all(each.decode_command(each.encode(command)) == command for each in (JSON, MSGPACK))
        if isinstance(command, cmd.MoveCommand):
            assert decode_entry(*encode_entry(Moved(0, command))).move == command
    except Refused as refusal:
        error = Error(refusal.code, refusal.message, re=refusal.re if isinstance(refusal, BadCommand) else None)
        assert codec.decode_frame(codec.encode(error)) == error
        assert error.code == "bad_message" and len(error.message) < 1000
        return False
    return True


@both
@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command["type"])
def test_commands_keep_their_content(codec, command):
    sent = codec.encode(codec.decode_command(pack(codec, command)))
    assert (msgpack.unpackb if codec.binary else json.loads)(sent) == command


@both
def test_cards_may_be_typed_loosely_and_null_means_absent(codec):
    command = codec.decode_command(pack(codec, {"type": "lay_off", "meld": 0, "card": "10h", "end": None, **MOVE}))
    assert command == cmd.LayOff("t", 1, 0, "TH")


@both
@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        ({"type": "pnig"}, "did you mean `ping`"),
        ({}, "needs a `type`"),
        ({"type": "join", "table": "t", "saet": 1}, "unknown field 'saet'; did you mean `seat`"),
        ({"type": "join"}, "missing required field `table`"),
        ({"type": "draw", "source": "deck", **MOVE}, "one of stock, discard"),
        ({"type": "discard", "card": "1X", **MOVE}, "'1X' is not a card"),
        ({"type": "hello", "name": "x" * 33}, "1 to 32 characters"),
        ({"type": "hello", "name": "\x1b[31m"}, "U.001B"),
        ({"type": "create_table", "timing": {"window_ms": 1}}, "timing.window_ms"),
    ],
)
def test_a_bad_command_is_told_the_cause_under_its_id(codec, frame, cause):
    with pytest.raises(BadCommand, match=cause) as refusal:
        codec.decode_command(pack(codec, frame | {"id": 9}))
    assert refusal.value.re == 9


@both
def test_a_client_ignores_what_it_does_not_know(codec):
    events = [{"type": "confetti"}, {"type": "passed", "seat": 1, "mood": "glum"}]
    update = codec.decode_frame(pack(codec, {"type": "update", "table": "t", "seq": 1, "at": 2, "events": events}))
    assert [event.seat for event in update.events] == [1]
    assert codec.decode_frame(pack(codec, {"type": "news"})) is None


@both
def test_a_client_keeps_a_word_that_it_does_not_know_as_a_string(codec):
    error = {"type": "error", "re": 1, "code": "muted", "message": "", "reason": "rude", "limit": "patience"}
    assert codec.decode_frame(pack(codec, error)) == Error("muted", "", "rude", None, "patience", re=1)
    assert codec.decode_frame(pack(codec, error | {"code": "too_late"})).code is Code.TOO_LATE

    expected = snapshot_for(Stacked().table, 0)
    frame = json.loads(JSON.encode(expected))
    frame["view"]["status"] = expected.view.status = "adjourned"
    frame["view"]["seats"][1]["level"] = expected.view.seats[1].level = "oracle"
    frame["view"]["seats"][2] = expected.view.seats[2] = None
    frame["prompt"]["kind"] = expected.prompt.kind = "vote"
    frame["prompt"]["moves"].append({"type": "abstain"})
    assert codec.decode_frame(pack(codec, frame)) == expected


@pytest.mark.parametrize("frame", [[1], {"type": "pong"}, {"type": "pong", "at": "noon"}, {"type": "ok", "re": []}])
def test_a_frame_of_the_wrong_shape_is_still_an_error(frame):
    with pytest.raises(msgspec.ValidationError):
        JSON.decode_frame(pack(JSON, frame))


@both
def test_fuzzed_commands(codec):
    rng, outcomes = random.Random(1), set()
    for _ in range(15_000):
        frame = mutated(rng.choice(COMMANDS) | {"id": 1}, rng, codec)
        outcomes.add(take_as_the_server_would(codec, pack(codec, frame)))
    assert outcomes == {True, False}


@both
def test_fuzzed_rules(codec):
    rng, outcomes = random.Random(2), set()
    for _ in range(6_000):
        rules = {option: RULES[option] for option in rng.sample(RuleSet.__struct_fields__, 3)}
        frame = {"type": "create_table", "rules": mutated(rules, rng, codec)}
        outcomes.add(take_as_the_server_would(codec, pack(codec, frame)))
    assert outcomes == {True, False}


@both
def test_fuzzed_bytes(codec):
    rng, outcomes = random.Random(3), set()
    for _ in range(15_000):
        data = bytearray(pack(codec, rng.choice(COMMANDS)))
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(data) + 1)
            data[start : start + rng.choice([0, 1, 1, 99])] = rng.randbytes(rng.choice([0, 1, 1, 2]))
        outcomes.add(take_as_the_server_would(codec, bytes(data)))
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("codec", "data"),
    [
        (JSON, b"[" * 16_000),
        (JSON, b'{"type":"create_table","rules":{"points":' + b"[" * 8000 + b"]" * 8000 + b"}}"),
        (JSON, b'{"type":"create_table","seed":' + b"9" * 16_000 + b"}"),
        (JSON, '{"type":"hello","name":"\ud800"}'),
        (MSGPACK, b"\x91" * 16_000 + b"\x00"),
        (MSGPACK, b"\xdd\x00\xff\xff\xff"),
        (MSGPACK, b"\x81\x80\x00"),
    ],
    ids=range(7),
)
def test_extreme_frames_are_refused(codec, data):
    assert not take_as_the_server_would(codec, data)
