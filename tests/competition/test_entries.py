import io
import os
import stat
import zipfile

import pytest

from continental_bots.competition import unpacking
from continental_bots.competition.entries import find_entries, named_apart, read_entry
from continental_bots.competition.unpacking import BadEntry
from tests.competition.entries import PLAYS, write_entry

SOUND = {"bot.toml": 'name = "Deep Meld"\nrun = "bot.py:play"', "bot.py": PLAYS}


class Link(str):
    pass


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (stat.S_IFLNK | 0o777) << 16 if isinstance(content, Link) else 0
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


@pytest.fixture
def read(tmp_path):
    """Hands the files in as a zip file."""

    def read(files, copy="copy"):
        (tmp_path / "entry.zip").write_bytes(zipped(files))
        return read_entry(tmp_path / "entry.zip", tmp_path / copy)

    return read


@pytest.mark.parametrize(
    "files",
    [
        {f"my bot/{name}": text for name, text in SOUND.items()} | {"__MACOSX/my bot/._bot.py": "", ".DS_Store": ""},
        {f"a\\b\\{name}": text for name, text in SOUND.items()} | {"a\\b\\.venv\\python": Link("/usr/bin/python")},
        {f"bot/{name}": text for name, text in SOUND.items()} | {"._bot": "", ".idea/workspace.xml": ""},
        {"Ada_123_assignsubmission_file/Bot.ZIP": zipped({f"bot/{name}": text for name, text in SOUND.items()})},
    ],
)
def test_an_entry_is_the_same_however_it_was_zipped(read, files):
    entry = read(files)
    assert (entry.name, entry.digest) == ("Deep Meld", read(SOUND, "plain").digest)
    assert entry.digest != read(SOUND | {"weights.bin": "1"}, "more").digest


def test_a_manifest_may_come_from_windows_and_a_link_may_stay_inside(read):
    manifest = '\ufeffName = "Åsa"\r\nRun = "play.py:play"\r\nauthor = "me"\r\n'
    entry = read({"Bot.toml": manifest, "src/bot.py": PLAYS, "play.py": Link("src/bot.py")})
    assert (entry.name, entry.spec.source.folder.name) == ("Åsa", "src")


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"../outside.txt": "x"}, "leads out of the zip"),
        ({"..\\outside.txt": "x"}, "leads out of the zip"),
        ({"up": Link(".."), "up/outside.txt": "x"}, "two things called"),
        ({"data": Link("../outside.txt")}, "link 'data' leads out"),
        ({"here": Link("."), "data": Link("here/../outside.txt")}, "link 'data' leads out"),
        ({"bot.toml": Link("../entry.zip")}, "link 'bot.toml' leads out"),
        ({"zeros": "0" * 3_000_000}, "larger than 1 MiB"),
        ({f"file{number}": "" for number in range(60)}, "over 50 files"),
        ({"a/" * 40 + "b": ""}, "nest over"),
        ({"bot.toml": "name = Bare"}, "not TOML"),
        ({"bot.toml": "name = “Curly”"}, "make its curly quotes straight"),
        ({"bot.toml": "name = 'x'".encode("utf-16")}, "not UTF-8"),
        ({"bot.toml": "name = 'x'"}, "needs two lines"),
        ({"bot.toml": 'name = "\\u001b[2J"\nrun = "easy"'}, "control character"),
        ({"bot.toml": "run = 'absent.py:play'"}, "no Python file"),
        ({"bot.toml": "run = '../outside.py:play'"}, "not in the entry"),
    ],
)
def test_a_bad_entry_is_refused_and_writes_nothing_elsewhere(read, tmp_path, monkeypatch, files, reason):
    monkeypatch.setattr(unpacking, "MAX_BYTES", 2**20)
    monkeypatch.setattr(unpacking, "MAX_FILES", 50)
    (tmp_path / "outside.py").write_text(PLAYS)
    with pytest.raises(BadEntry, match=reason):
        read(SOUND | files)
    assert {path.name for path in tmp_path.iterdir()} == {"entry.zip", "copy", "outside.py"}


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"README.md": "", "src/bot.toml": ""}, "'src/bot.toml' is not at its top"),
        ({"first.zip": zipped(SOUND), "second.zip": zipped(SOUND)}, "'first.zip' is not alone in it"),
        ({"a.zip": zipped({"b.zip": zipped(SOUND)})}, "it has no bot.toml"),
    ],
)
def test_a_manifest_that_is_out_of_place_is_not_guessed_at(read, files, reason):
    with pytest.raises(BadEntry, match=reason):
        read(files)


def test_a_pipe_a_torn_zip_file_and_a_misnamed_manifest_are_refused(tmp_path):
    os.mkfifo(write_entry(tmp_path / "in/piped") / "pipe")
    (write_entry(tmp_path / "in/misnamed") / "bot.toml").rename(tmp_path / "in/misnamed/bot.toml.txt")
    for name in ("torn.zip", "other.rar", "README.md"):
        (tmp_path / "in" / name).write_text("PK")
    reasons = ["rename 'bot.toml.txt'", "a folder or a zip", "neither a file", "not a sound zip"]
    for path, reason in zip(find_entries(tmp_path / "in"), reasons, strict=True):
        with pytest.raises(BadEntry, match=reason):
            read_entry(path, tmp_path / path.name)


def test_no_entry_can_take_anothers_name(tmp_path):
    names = {"a": "Ace", "b": "ＡＣＥ", "c": "Ace (a)"}
    entries = [read_entry(write_entry(tmp_path / key, name=name), tmp_path / f"{key}2") for key, name in names.items()]
    assert [entry.name for entry in named_apart(entries)] == ["Ace (a) (1)", "ＡＣＥ (b)", "Ace (a) (c)"]
