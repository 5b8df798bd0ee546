"""Building a record, and verifying it as written, as people save it, and as somebody altered it."""

import hashlib
import json
import random
import tracemalloc
from pathlib import Path

import msgspec
import pytest

from continental_protocol import commands as cmd
from continental_rules.ruleset import DealPlan
from continental_table import entries as log
from continental_table.record import Unfinished, build_record, encode_record, header_digests
from continental_table.verify import BadRecord, verify
from tests.rules.stacked import Stacked
from tests.support.games import random_game, random_newer_options, random_options

VECTORS = Path(__file__).parents[1] / "vectors"
SAVED = (VECTORS / "record.json").read_bytes()
WITH_BONUS = (VECTORS / "record-2.json").read_bytes()


def fault(document):
    with pytest.raises(BadRecord) as refusal:
        verify(document if isinstance(document, bytes) else json.dumps(document).encode())
    assert str(refusal.value).isprintable()
    return str(refusal.value)


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        yield path
        return
    for key in value if isinstance(value, dict) else range(len(value)):
        yield from leaves(value[key], (*path, key))


def changed(path, change):
    document = holder = json.loads(SAVED)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = change(holder[path[-1]])
    return document


def another(value):
    if isinstance(value, str):
        return ("4H" if value != "4H" else "5H") if len(value) == 2 else value + "0"
    return not value if isinstance(value, bool) else (value or 0) + 1


@pytest.mark.parametrize("seed", range(10))
def test_a_game_under_any_rules_verifies_and_shows_no_id(seed):
    practice = {"seed": seed, "decks": [["KS", "KS"]], "dealer": 1} if seed % 3 == 0 else {}
    game = random_game(seed, rules=random_options(random.Random(seed)), **practice)
    record = build_record(game.table.id, game.log)
    data = encode_record(record)
    assert verify(data) == record
    assert (record.steps[-1].seq, record.scores) == (game.table.seq, game.table.game.scores)
    assert b"id-of-" not in data
    assert record.version == (2 if game.rules.going_out_bonus else 1)


def test_the_shared_vectors():
    assert encode_record(verify(SAVED)) == SAVED
    assert encode_record(verify(WITH_BONUS)) == WITH_BONUS
    assert "`decks[1][3]`" in fault((VECTORS / "record-swapped-card.json").read_bytes())


def test_claims_are_in_arrival_order_and_a_commands_id_is_left_out():
    game = Stacked()
    started = game.now
    for seat in (3, 1):
        game.now += 10
        game.apply(log.Moved(seat, cmd.MayI(game.table.id, game.prompt(seat).id, id="private")))
    game.decline()
    game.discard()
    with pytest.raises(Unfinished):
        build_record(game.table.id, game.log)
    game.idle(40)
    record = build_record(game.table.id, game.log)
    [claim] = record.claims
    assert [(arrival.seat, arrival.at - started) for arrival in claim.arrivals] == [(3, 10), (1, 20)]
    assert (claim.deal, claim.card, claim.granted) == (1, record.decks[0][48], 3)
    assert b"private" not in encode_record(record)


@pytest.mark.parametrize("saved", [SAVED, WITH_BONUS], ids=["version-1", "version-2"])
def test_the_digests_are_as_documented(saved):
    def digest(*values):
        texts = (json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False) for value in values)
        return hashlib.sha256("".join(texts).encode()).hexdigest()

    record = json.loads(saved)
    header = [*map(record.get, ("table", "created_at", "rules", "timing", "practice")), record["shuffle"]["secret"]]
    steps = [[step["seq"], step["at"], step["input"], step["events"]] for step in record["steps"]]
    assert record["steps"][-1]["digest"] == digest(header, *steps)[:16]
    assert record["header_digests"]["rules"] == digest(record["rules"])[:16]
    assert record["digest"] == digest(record | {"digest": ""})


def test_any_altered_value_is_found_and_its_step_or_field_is_named():
    paths = list(leaves(json.loads(SAVED)))
    in_steps = [path for path in paths if path[0] == "steps"]
    others = [path for path in paths if path[0] != "steps"]
    for path in others + random.Random(1).sample(in_steps, 250):
        place = f"step {path[1] + 1}" if path[0] == "steps" else path[0]
        assert place in fault(changed(path, another)), path


def test_values_of_any_kind_get_a_clear_line():
    rng = random.Random(2)
    odd = [[], {}, -1, 7, 10**30, 1.5, "", "\ud800", "\x1b[2J", [["x"]], {"type": "tick"}]
    for path in rng.sample(list(leaves(json.loads(SAVED))), 400):
        document = changed(
            path[: rng.randint(1, len(path))], lambda old: rng.choice([new for new in odd if new != old])
        )
        assert len(fault(document)) < 600


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda steps: steps[:20] + steps[21:], "step 21: step 22 stands in its place"),
        (lambda steps: [*steps[:20], steps[21], steps[20], *steps[22:]], "step 21"),
        (lambda steps: steps[:-1], "step 112: it is missing"),
        (lambda steps: [*steps, steps[-1] | {"seq": 113}], "step 113"),
        (lambda steps: [steps[0] | {"note": "hello"}, *steps[1:]], "step 1, in `note`"),
    ],
)
def test_removed_moved_and_added_steps(change, named):
    assert named in fault(changed(["steps"], change))


def test_a_forger_who_mends_the_digests_cannot_stack_the_deck():
    game = random_game(1, rules={"contracts": [{"trios": 1}]}, decks=[["JK"] * 4])
    record = build_record(game.table.id, game.log)
    record.practice, record.shuffle.commitment = False, hashlib.sha256(record.shuffle.secret.encode()).hexdigest()
    record.header_digests = header_digests(record)
    assert "only a practice table has stacked decks" in fault(encode_record(record))


def recased(value, change, key=""):
    if isinstance(value, dict):
        return {
            change(name): recased(item, change, "" if key == "header_digests" else name) for name, item in value.items()
        }
    if isinstance(value, list):
        return [recased(item, change, key) for item in value]
    return (
        change(value) if isinstance(value, str) and key not in ("table", "name", "entropy", "contributions") else value
    )


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + SAVED.replace(b"\n", b"\r\n"),
        json.dumps(json.loads(SAVED), indent=4, sort_keys=True).encode(),
        json.dumps(recased(json.loads(SAVED), str.upper)).encode(),
        json.dumps(recased(json.loads(SAVED), str.lower)).encode(),
        SAVED.replace(b'"TH"', b'"10h"').replace(b'"claims_per_deal":null,', b""),
    ],
    ids=["bom-crlf", "indented", "upper", "lower", "10h"],
)
def test_a_record_as_people_save_it(data):
    assert verify(data) == verify(SAVED)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not JSON"),
        (SAVED[:5000], "cut short"),
        (b"[1]", "not a record"),
        (b'{"error": "still playing"}', "not a record"),
        (b"[" * 100_000, "nests too deeply"),
        (SAVED.replace(b'"Table1"', b"[" * 50 + b"]" * 50, 1), "nests too deeply"),
        (SAVED.decode().encode("utf-16"), "not UTF-8"),
        (SAVED.replace(b'"version":1', b'"version":99'), "upgrade"),
        (SAVED + b"{}", "not JSON"),
        (SAVED.replace(b'"totals"', b"1"), "not JSON"),
        (SAVED.replace(b'"seq":9,', b'"seq":9,"SEQ":9,'), "given twice"),
        (SAVED.replace(b'"totals"', b'"Totals":[0],"totals"'), "given twice"),
    ],
    ids=range(12),
)
def test_a_file_that_is_no_record(data, cause):
    assert cause in fault(data)


def test_a_record_cannot_pass_for_another_version():
    assert "`version`" in fault(WITH_BONUS.replace(b'"version":2', b'"version":1'))
    assert "`version`" in fault(SAVED.replace(b'"version":1', b'"version":2'))
    assert "`rules`" in fault(WITH_BONUS.replace(b',"going_out_bonus":10', b""))
    assert "`rules.unheard_of`" in fault(WITH_BONUS.replace(b'"rules":{', b'"rules":{"unheard_of":1,'))


@pytest.mark.parametrize("key", ["steps[x]", "steps[", "steps[3]", "steps[" + "9" * 5000, "x].digest"], ids=range(5))
def test_a_key_that_looks_like_a_place_is_only_a_key(key):
    assert fault(json.loads(SAVED) | {key: 1}).startswith(f"altered at `{key[:20]}")


@pytest.mark.parametrize(
    ("before", "after"),
    [(b"[", b"[]]"), (b'{"decks":[', b"[]]}"), (b'{"steps":[[', b"[]]]}"), (b'{"claims":[{"arrivals":[', b"[]]}]}")],
    ids=range(4),
)
def test_a_file_of_tiny_values_is_refused_without_building_them(before, after):
    data = before + b"[]," * 4_000_000 + after
    tracemalloc.start()
    try:
        assert "not a record" in fault(data)
        assert tracemalloc.get_traced_memory()[1] < 4 * len(data)
    finally:
        tracemalloc.stop()


def test_there_is_a_limit_to_the_number_of_steps_and_of_fields(monkeypatch):
    monkeypatch.setattr("continental_table.record_reading._MAX_ITEMS", 111)
    assert "more than 111 steps" in fault(SAVED)
    assert "too long" in fault({f"{number:01000}": 0 for number in range(2000)})


@pytest.mark.parametrize("seed", range(3))
def test_a_game_under_the_newer_rules_verifies_and_unplayable_rules_do_not(seed):
    game = random_game(seed, rules=random_newer_options(random.Random(seed), deals=1) | {"claims_per_game": 9})
    record = build_record(game.table.id, game.log)
    assert verify(encode_record(record)) == record and record.version == 3

    record.rules = msgspec.structs.replace(record.rules, contracts=(DealPlan(10**9, 0),))
    record.header_digests = header_digests(record)
    assert "altered at `rules`: the contract of deal 1 takes over" in fault(encode_record(record))
