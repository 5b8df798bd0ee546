"""`continental verify`, `continental replay` and the `--rules` option, as a user meets them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from continental_cli.failure import Failure
from continental_cli.rules_option import load_rules
from continental_rules.options import make_rules
from continental_table import entries as log
from continental_table.record import build_record, encode_record
from continental_table.record_reading import MAX_RECORD_BYTES
from tests.support.games import random_game

RECORD = Path(__file__).parents[1] / "vectors" / "record.json"
SHUFFLE = json.loads(RECORD.read_bytes())["shuffle"]


def run(*arguments):
    command = [sys.executable, "-c", "from continental_cli.main import main; main()", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_verify_accepts_the_game_that_you_saw():
    done = run("verify", RECORD, "--commitment", SHUFFLE["commitment"], "--contribution", SHUFFLE["contributions"][0])
    assert (done.returncode, done.stderr) == (0, "")
    assert "all 112 steps" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["verify", RECORD.with_name("record-swapped-card.json")], "altered at `decks[1][3]`"),
        (["verify", RECORD, "--commitment", "00"], "not dealt from your commitment"),
        (["verify", RECORD, "--contribution", "gone before the start"], "your contribution is not"),
        (["verify", "missing.json"], "cannot read missing.json"),
        (["replay", __file__], "not a record"),
        (["replay", RECORD, "--seat", 3], "from 0 to 2"),
        (["replay", RECORD, "--deal", 3], "from 1 to 2"),
    ],
)
def test_a_failure_is_one_line(arguments, cause):
    done = run(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(MAX_RECORD_BYTES * 16)
    assert "the limit is 64 MiB" in run("verify", file.name).stderr


def test_replay_tells_the_game_and_ends_with_the_score_sheet():
    told = run("replay", RECORD).stdout
    assert "Chen draws 8♠ from the stock." in told
    assert told.split()[-5:] == ["Total", "★", "148", "248", "153"]


def test_replay_as_one_seat_saw_one_deal():
    told = run("replay", RECORD, "--seat", 0, "--deal", 1).stdout
    assert "Chen draws from the stock." in told and "Ana draws 3♥ from the stock." in told
    assert "Deal 2" not in told and "Chen: " not in told


def test_a_name_in_a_file_stays_text(tmp_path):
    game = random_game(1, rules={"contracts": [{"trios": 1}]})
    for _, entry in game.log:
        if isinstance(entry, log.Joined) and entry.seat == 2:
            entry.name = "[/b]\x1b]0;x\x07\x9b\u202e\n"
    (tmp_path / "game.json").write_bytes(encode_record(build_record(game.table.id, game.log)))
    told = run("replay", tmp_path / "game.json").stdout
    assert told.replace("\n", "").isprintable()
    assert "[/b]" in told.partition("Score sheet")[2]


def test_rules_by_a_presets_name():
    assert make_rules(load_rules("Spanish")).preset == "spanish"
    assert load_rules(None) == {}


@pytest.mark.parametrize(
    "text",
    [
        'preset = "shanghai"\nmay_i = "arrival"\n[points]\njoker = 9\n[[contracts]]\ntrios = 2\n',
        'preset\u00a0= \u201c\uff53hanghai\u201d\nmay_i = "arrival"\ncontracts = ["Two sets"]\n[points]\njoker = 9\n',
        '\ufeffPreset = "Shanghai"\r\nMAY_I = "Arrival"\r\n[Points]\r\nJoker = 9\r\n[[Contracts]]\r\nTrios = 2\r\n',
    ],
)
def test_a_rules_file_as_people_save_it(tmp_path, text):
    (tmp_path / "ours.toml").write_bytes(text.encode())
    expected = {"preset": "shanghai", "may_i": "arrival", "points": {"joker": 9}, "contracts": [{"trios": 2}]}
    assert make_rules(load_rules(str(tmp_path / "ours.toml"))) == make_rules(expected)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"playrs = 3", "did you mean `players`"),
        (b"preset = spanish", "not TOML.*line 1"),
        (b"players = 2026-01-01", "at `players`"),
        (b"preset = 0x" + b"f" * 5000, "4300 digits"),
        (b"\xff\xfe", "not UTF-8"),
        (b"a = " + b"[" * 5000, "nests too deeply"),
        (b"preset" + b".a" * 1500 + b" = 1", "nest too deeply"),
        (b"[claims_per_deal" + b".a" * 1500 + b"]", "nest too deeply"),
        (b"contracts = [{a" + b".a" * 1500 + b" = 1}]", "nest too deeply"),
        (b"#" * 10_000, "too large"),
        (b"", "sets no option"),
    ],
    ids=range(11),
)
def test_a_bad_rules_file(tmp_path, content, cause):
    (tmp_path / "ours.toml").write_bytes(content)
    with pytest.raises(Failure, match=f"ours.toml.*{cause}"):
        load_rules(str(tmp_path / "ours.toml"))


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("spansh", "did you mean `spanish`"),
        ("no.toml", "cannot read"),
        ("~no-such-user/a", "cannot read"),
        ("x" * 300, "unknown preset"),
    ],
)
def test_neither_a_preset_nor_a_file(value, cause):
    with pytest.raises(Failure, match=cause):
        load_rules(value)
