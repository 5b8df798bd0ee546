"""Logs of each stored format must replay for ever. Never regenerate these files: add one for a new format."""

from pathlib import Path

from continental_table.formats.log import decode_entry
from continental_table.record import build_record

VECTORS = Path(__file__).parents[1] / "vectors"


def stored(version):
    """Each line is a time and an entry's bytes in hexadecimal."""
    lines = map(str.split, (VECTORS / f"log-format-{version}.txt").read_text().splitlines())
    return [(int(at), decode_entry(b"%d" % version, bytes.fromhex(entry))) for at, entry in lines]


def test_a_log_of_format_1_replays_to_its_known_result():
    entries = stored(1)
    record = build_record("Table1", entries)
    assert len({type(entry) for _, entry in entries}) == 9
    assert (len(record.steps), record.totals, record.winners) == (112, [148, 248, 153], [0])
    assert record.digest == "6e0f5ce9415e995017070e9ecb68bd79db9c915b631a75cb34b95f905e86c789"


def test_the_current_format_has_a_stored_log():
    assert stored(1)
