"""Logs of each stored format must replay for ever. Never regenerate these files: add one for a new format."""

from pathlib import Path

from continental_table.formats.log import VERSIONS, decode_entry, encode_entry
from continental_table.record import build_record

VECTORS = Path(__file__).parents[1] / "vectors"


def rows(version):
    """Each line is a time, the entry's format unless the whole log is of format 1, and its bytes in hexadecimal."""
    lines = map(str.split, (VECTORS / f"log-format-{version}.txt").read_text().splitlines())
    return [(int(at), "".join(label).encode() or b"1", bytes.fromhex(data)) for at, *label, data in lines]


def replay(version):
    return build_record("Table1", [(at, decode_entry(label, data)) for at, label, data in rows(version)])


def test_a_log_of_format_1_replays_to_its_known_result():
    record = replay(1)
    assert len({type(decode_entry(label, data)) for _, label, data in rows(1)}) == 9
    assert (len(record.steps), record.totals, record.winners) == (112, [148, 248, 153], [0])
    assert record.digest == "6e0f5ce9415e995017070e9ecb68bd79db9c915b631a75cb34b95f905e86c789"


def test_what_format_1_holds_is_still_written_in_the_same_bytes():
    for _, label, data in rows(1):
        assert encode_entry(decode_entry(label, data)) == (b"1", data)


def test_a_log_of_format_2_replays_to_its_known_result():
    record = replay(2)
    assert (record.version, record.totals) == (2, [-10, 21])
    assert record.digest == "7e511c345042bf0d2764cad96b23cfe1aca3e52ac81a4ab6f5aa888cd880d87c"


def test_a_log_of_format_3_replays_to_its_known_result():
    record = replay(3)
    assert (record.version, record.totals) == (3, [0, 8, 9])
    assert record.digest == "04f4a3a2abaa112d0856c3579d4e34bb8e5b923767fd0c22da7db67372f00b41"


def test_every_format_has_a_stored_log():
    for version in VERSIONS:
        assert b"%d" % version.number in {label for _, label, _ in rows(version.number)}
