"""The stored shapes against the engine's structs, and what happens when either of them grows."""

import ast
import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from msgspec import inspect

from continental_protocol import commands as cmd
from continental_table import entries as log
from continental_table.formats import checkpoint
from continental_table.formats import log as stored_log
from continental_table.formats import record as stored_record
from continental_table.formats.log import UnknownFormat, decode_entry, encode_entry
from continental_table.formats.shape import shape_of, structs_in
from continental_table.formats.versions import CannotStore
from continental_table.record import Record
from continental_table.setup import first_entry

ROOT = Path(__file__).parents[2]
FORMATS = {"log": (log.AnyEntry, stored_log.VERSIONS), "record": (Record, stored_record.VERSIONS)}
# The shape of each released version. Add to this at a release, and never change what is there.
RELEASED = {
    "log": {1: "90374efbaaf41d3a", 2: "aa21a596ec95edbe"},
    "record": {1: "430decb48f72705d", 2: "799097d17b9190ba"},
}

each_format = pytest.mark.parametrize("name", FORMATS)


def created(**rules):
    return first_entry(cmd.CreateTable(rules=rules), "secret")


def spelt(kind):
    """A type with its structs by name, and its unions in no order."""
    match kind:
        case inspect.Metadata():
            return spelt(kind.type)
        case inspect.StructType():
            return kind.cls.__name__
        case inspect.UnionType():
            return set(map(str, map(spelt, kind.types)))
        case inspect.CollectionType():
            return type(kind).__name__, spelt(kind.item_type), kind.min_length, kind.max_length
    return repr(kind)


def outline(annotation):
    """Each struct's tag, and each field's type and, in an array, its place."""
    lines = {"the whole": spelt(inspect.type_info(annotation))}
    for name, struct in structs_in(annotation).items():
        info = inspect.type_info(struct)
        lines[name] = info.tag, info.array_like
        for place, field in enumerate(info.fields):
            lines[f"{name}.{field.encode_name}"] = spelt(field.type), place if info.array_like else None
    return lines


def defaults(annotation):
    return {
        f"{name}.{field.name}": (field.default, field.default_factory)
        for name, struct in structs_in(annotation).items()
        for field in msgspec.structs.fields(struct)
        if not field.required
    }


@each_format
def test_the_newest_version_holds_all_that_the_engine_has(name):
    """If this fails, give what you added a place in the newest version: docs/contribute/formats.md says how."""
    engine, versions = FORMATS[name]
    assert outline(engine) == outline(versions[-1].shape)


@each_format
def test_a_field_that_is_absent_means_the_same_to_the_engine_and_to_every_version(name):
    engine, versions = FORMATS[name]
    first = outline(versions[0].shape)
    for version in versions:
        optional = defaults(version.shape)
        added = {key for key in outline(version.shape) if key not in first and key.partition(".")[0] in first}
        assert added <= set(optional), "a field that is added to a struct needs a default"
        assert optional == {key: defaults(engine).get(key) for key in optional}


@each_format
def test_a_stored_shape_shares_no_struct_with_the_engine_and_takes_no_unknown_field(name):
    engine, versions = FORMATS[name]
    for version in versions:
        structs = set(structs_in(version.shape).values())
        assert not structs & set(structs_in(engine).values())
        assert all(struct.__struct_config__.forbid_unknown_fields for struct in structs)


@each_format
def test_a_released_version_never_changes(name):
    for number, digest in RELEASED[name].items():
        shape = shape_of(FORMATS[name][1][number - 1].shape)
        assert hashlib.sha256(msgspec.json.encode(shape, order="sorted")).hexdigest()[:16] == digest


@pytest.mark.parametrize(
    ("rules", "version"),
    [
        ({"going_out_bonus": 0}, b"1"),
        ({"contracts": ["2 sets of 3 and a run of 4"]}, b"1"),
        ({"going_out_bonus": 10}, b"2"),
        ({"contracts": ["a run of 7"]}, b"3"),
        ({"contracts": [{"trios": 1, "claims_per_deal": 0}]}, b"3"),
        ({"contracts": ["4 runs"]}, b"3"),
    ],
)
def test_an_entry_is_written_in_the_lowest_version_that_holds_it(rules, version):
    entry = created(**rules)
    label, data = encode_entry(entry)
    assert (label, decode_entry(label, data)) == (version, entry)


def test_an_entry_that_no_version_holds_is_not_written():
    with pytest.raises(CannotStore, match="unheard_of"):
        encode_entry(log.BotAdded("unheard_of"))


@pytest.mark.parametrize(
    ("version", "entry"),
    [
        (b"99", [7]),
        (b"\xff", [7]),
        (b"1", msgspec.to_builtins(created(going_out_bonus=10))),
        (b"1", [3, "player", "one field more"]),
        (b"2", [99]),
        (b"2", [2, "unheard_of", None]),
        (b"2", [4, 0, {"type": "pass", "table": "t", "prompt": 1, "unheard_of": 1}]),
        (b"2", [0, msgspec.to_builtins(created().rules) | {"unheard_of": 1}, *msgspec.to_builtins(created())[2:]]),
    ],
    ids=range(8),
)
def test_a_reader_refuses_what_it_does_not_know(version, entry):
    with pytest.raises(UnknownFormat):
        decode_entry(version, msgspec.msgpack.encode(entry))


GROWN = {
    "continental_rules/ruleset.py": "RuleSet",
    "continental_rules/events.py": "WindowOpened",
    "continental_protocol/messages/play.py": "Discard",
    "continental_table/entries.py": "BotAdded",
}
AFTER_GROWTH = """
import sys
sys.path.insert(0, sys.argv[1])
import pytest
from continental_table import entries, record, verify
from continental_table.formats import checkpoint, log, versions
from tests.table import test_formats, test_stored_log

saved = open("tests/vectors/record.json", "rb").read()
assert record.encode_record(verify.verify(saved)) == saved
test_stored_log.test_a_log_of_format_1_replays_to_its_known_result()
test_stored_log.test_what_format_1_holds_is_still_written_in_the_same_bytes()
with pytest.raises(versions.CannotStore):
    log.encode_entry(entries.BotAdded("easy", novelty=1))
for name in test_formats.FORMATS:
    with pytest.raises(AssertionError):
        test_formats.test_the_newest_version_holds_all_that_the_engine_has(name)
assert checkpoint.FORMAT != int(sys.argv[2])
"""


def test_a_new_field_in_a_rule_set_an_event_a_move_and_an_entry_alters_nothing_stored(tmp_path):
    for layer in ("rules", "protocol"):
        shutil.copytree(ROOT / layer, tmp_path, dirs_exist_ok=True)
    for file, name in GROWN.items():
        module = ast.parse((tmp_path / file).read_text())
        [struct] = [node for node in module.body if getattr(node, "name", None) == name]
        struct.body += ast.parse("novelty: int = 0").body
        (tmp_path / file).write_text(ast.unparse(module))
    command = [sys.executable, "-c", AFTER_GROWTH, tmp_path, str(checkpoint.FORMAT)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
