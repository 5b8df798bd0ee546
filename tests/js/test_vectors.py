"""The vectors for other languages are current, and both SDKs pass them."""

import gzip
import json
from typing import get_args

import msgspec
import pytest

from continental_bots import BotView
from continental_protocol.codecs import JSON
from continental_protocol.commands import type_of
from continental_protocol.events import AnyEvent
from continental_protocol.frames import Snapshot
from continental_protocol.mirror import Mirror
from tests.js.node import HERE, run
from tests.vectors.record_mirror import FOLDER, recordings

FILES = sorted(FOLDER.iterdir())


def lines_of(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def mirrored(path):
    """Each line, with Python's mirror just after its frame."""
    for line in lines_of(path):
        frame = JSON.decode_frame(json.dumps(line["frame"]))
        if isinstance(frame, Snapshot):
            mirror = Mirror(frame)
        else:
            mirror.apply(frame)
        yield line, mirror


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def helpers_of(view):
    seats = range(view.rules.players)
    return {
        "known": [dict(view.known(seat)) for seat in seats],
        "thrown": [view.thrown(seat) for seat in seats],
        "passed": [view.passed(seat) for seat in seats],
        "stock_order": view.stock_order,
        "unseen": dict(view.unseen()),
        "face_down": dict(view.face_down()),
        "points": view.points(*view.hand),
        "fits": [view.fits(card) for card in view.hand],
        "opponents": [seat.name for seat in view.opponents],
        "turn": [view.down, view.restocks, view.turns_without_stock, view.went_down_this_turn],
        "claims_remaining": view.claims_remaining,
    }


def test_the_files_are_what_the_table_sends_today():
    saved = {path.name: gzip.decompress(path.read_bytes()) for path in FILES}
    stale = {name for name, _ in saved.items() ^ recordings().items()}
    assert not stale, "run `python -m tests.vectors.record_mirror`"


def test_they_hold_every_event_and_both_kinds_of_new_stock():
    lines = [line for path in FILES for line in lines_of(path)]
    seen = {event["type"] for line in lines for event in line["frame"].get("events", ())}
    assert seen == set(map(type_of, get_args(AnyEvent)))
    for stock in ("stock_order", "reshuffled"):
        assert any(line["view"].get("memory", {}).get(stock) for line in lines if "hand" in line["view"])


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_the_python_mirror_passes(path):
    for line, mirror in mirrored(path):
        assert as_json(mirror.view) == line["view"]


def test_the_javascript_mirror_passes_and_its_bots_know_what_pythons_do():
    printed = run("node", HERE / "vectors.mjs", *FILES).splitlines()
    expected = [
        as_json(helpers_of(BotView.of(mirror.seat, mirror.view)))
        for path in FILES
        for line, mirror in mirrored(path)
        if line["frame"].get("prompt", {}).get("moves")
    ]
    assert len(expected) > 300
    for line, helpers in zip(printed, expected, strict=True):
        assert json.loads(line) == helpers
