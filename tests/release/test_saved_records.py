"""Records that a release's own server wrote. Never make them again: add files for a new release."""

import gzip
from pathlib import Path

import pytest

from continental_table.record import encode_record
from continental_table.verify import verify

RECORDS = Path(__file__).with_name("records")


@pytest.mark.parametrize("preset", ["continental", "spanish", "contract", "shanghai", "liverpool", "carioca"])
def test_a_released_record_verifies_and_is_written_again_byte_for_byte(preset):
    saved = gzip.decompress((RECORDS / f"0.1.0-{preset}.json.gz").read_bytes())
    record = verify(saved)
    assert (record.version, record.rules.preset, record.rules.going_out_bonus) == (1, preset, 0)
    assert encode_record(record) == saved


@pytest.mark.parametrize("kind", ["hosted", "tournament"])
def test_so_does_a_record_of_the_second_release(kind):
    saved = gzip.decompress((RECORDS / f"0.2.0-{kind}.json.gz").read_bytes())
    assert encode_record(verify(saved)) == saved
