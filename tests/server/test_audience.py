import random

import msgspec

from continental_protocol.codecs import JSON, MSGPACK, Codec
from continental_protocol.commands import CreateTable
from continental_server.tables.audience import Audience
from continental_server.tables.viewer import Viewer
from continental_table.entries import Joined, Tick
from continental_table.hiding import update_for
from continental_table.setup import first_entry
from continental_table.table import Table
from tests.support.games import LoggedTable, random_entries


class Recipient:
    def __init__(self, codec):
        self.codec, self.outbox, self.sent = codec, self, []

    def send(self, frame):
        self.sent.append(frame)


def counting(name, module, counts):
    codec = Codec(name, module, binary=name == "msgpack")
    encode = codec.encode
    codec.encode = lambda frame: counts.append(name) or encode(frame)
    return codec


def test_a_thousand_watchers_cost_one_encoding_per_codec():
    encodings = []
    codecs = [counting("json", msgspec.json, encodings), counting("msgpack", msgspec.msgpack, encodings)]
    table, audience = Table.create("t", first_entry(CreateTable(), "secret"), 0), Audience()
    for player in "abcd":
        table.apply(Joined(player, player), 0)
    recipients = [Recipient(codecs[number % 2]) for number in range(1000)]
    for recipient in recipients:
        audience.add(viewer := Viewer(recipient, None))
        viewer.begin(b"snapshot")

    audience.tell(table, table.apply(Tick(), 0), None)

    assert sorted(encodings) == ["json", "msgpack"]
    for recipient in recipients:
        started = recipient.codec.decode_frame(recipient.sent[1]).events[1]
        assert (started.deal, started.hand, started.hands) == (1, None, None)


def test_each_viewer_gets_its_own_copy_of_every_step_whatever_is_shared():
    game, audience = LoggedTable(rules={"contracts": [{"trios": 2}] * 2}), Audience()
    viewers = [Viewer(Recipient(codec), seat) for seat in (0, 1, 2, 3, None) for codec in (JSON, JSON, MSGPACK)]
    for viewer in viewers:
        audience.add(viewer)
        viewer.begin(b"snapshot")
    for step in filter(None, map(game.offer, random_entries(game, random.Random(1)))):
        audience.tell(game.table, step, None)
        for viewer in viewers:
            assert viewer.recipient.sent.pop() == viewer.codec.encode(update_for(game.table, step, viewer.seat))
    assert all(viewer.recipient.sent == [b"snapshot"] for viewer in viewers)
