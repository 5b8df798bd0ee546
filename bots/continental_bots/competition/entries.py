"""Finds the entries in a folder, and reads each one's `bot.toml`."""

import os
import re
import sys
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from continental_bots import specs
from continental_bots.competition.unpacking import CLUTTER, BadEntry, contents, unpack
from continental_bots.drivers.files import digest_of
from continental_protocol.text import MAX_NAME, clean_name

MANIFEST = "bot.toml"
NODE_LIBRARIES = "node_modules"
_EXAMPLE = 'name = "Deep Meld" and run = "bot.py:play"'
_MAX_MANIFEST_BYTES = 8 * 1024
# These were meant as entries, so their authors must be told. Other files, such as the organiser's notes, were not.
_MISTAKEN_SUFFIXES = (".7z", ".rar", ".tar", ".gz", ".tgz", ".xz", ".bz2", ".py", ".js", ".mjs")


@dataclass(frozen=True)
class Entry:
    """A bot that was handed in as the file or folder `handed_in`. Its SPEC is read from a private copy."""

    name: str
    handed_in: str
    spec: specs.Spec
    digest: str


def find_entries(folder: Path) -> list[Path]:
    """Raises `OSError`."""
    return [
        path
        for path in sorted(folder.iterdir())
        if not path.name.startswith(".") and path.name not in (*CLUTTER, NODE_LIBRARIES)
        if os.path.isdir(path) or path.suffix.lower() in (".zip", *_MISTAKEN_SUFFIXES)
    ]


def read_entry(handed_in: Path, copy: Path) -> Entry:
    """Makes the `copy`, and runs none of it. Raises `BadEntry`."""
    if not (os.path.isdir(handed_in) or _is_zip(handed_in)):
        raise BadEntry(f"an entry is a folder or a zip file, with a {MANIFEST} in it")
    unpack(handed_in, copy)
    folder = _unwrapped(copy.resolve())
    # A course's web site gives each student a folder, with the file that they uploaded.
    if len(inside := _visible(folder)) == 1 and _is_zip(inside[0]):
        unpack(inside[0], inner := inside[0].with_suffix(".unpacked"))
        folder = _unwrapped(inner)
    manifest = _read_manifest(folder)
    stem = handed_in.stem if _is_zip(handed_in) else handed_in.name
    name, run = manifest.get("name", stem[:MAX_NAME]), manifest.get("run")
    if not (isinstance(name, str) and isinstance(run, str)):
        raise BadEntry(f"{MANIFEST} needs two lines such as {_EXAMPLE}")
    try:
        name = clean_name(name)
        spec = specs.parse(run, folder)
    except (ValueError, OSError, RuntimeError) as error:
        raise BadEntry(f"{MANIFEST}: {error}") from None
    if spec.source and not spec.source.folder.is_relative_to(folder):
        raise BadEntry(f"{MANIFEST}: {spec.source.place} is not in the entry")
    if (
        spec.command
        and re.fullmatch(r"python3?", (program := Path(spec.command[0])).name)
        and folder not in program.parents
    ):
        spec = replace(spec, command=(sys.executable, *spec.command[1:]))  # the one with the organiser's libraries
    return Entry(name, handed_in.name, spec, _digest(folder))


def house_entry(level: str) -> Entry:
    return Entry(level, "house bot", specs.parse(level), level)


def named_apart(entries: Sequence[Entry]) -> list[Entry]:
    """Entries that share a name each get their file's name too, so that none can pass for another."""
    entries = list(entries)
    while True:
        keys = [" ".join(unicodedata.normalize("NFKC", entry.name).casefold().split()) for entry in entries]
        counts = Counter(keys)
        if len(counts) == len(keys):
            return entries
        for index, (entry, key) in enumerate(zip(entries, keys, strict=True)):
            if counts[key] > 1:
                file = "".join(filter(str.isprintable, entry.handed_in))
                mark = index + 1 if entry.name.endswith(f"({file})") else file
                entries[index] = replace(entry, name=f"{entry.name} ({mark})")


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)


def _visible(folder: Path) -> list[Path]:
    """What its author sees in it."""
    return sorted(path for path in folder.iterdir() if not path.name.startswith("."))


def _unwrapped(folder: Path) -> Path:
    """Most people zip the folder, and not what is in it."""
    while len(inside := _visible(folder)) == 1 and inside[0].is_dir() and not inside[0].is_symlink():
        folder = inside[0]
    return folder


def _why_no_manifest(folder: Path) -> str:
    if alike := [path for path in _visible(folder) if path.name.lower().startswith(MANIFEST)]:
        return f"it has no {MANIFEST}: rename {alike[0].name!r}"
    if deeper := [path for path in contents(folder) if path.name.lower() == MANIFEST]:
        return f"{deeper[0].relative_to(folder).as_posix()!r} is not at its top: hand in that folder alone"
    if len(inside := _visible(folder)) > 1 and (zipped := next(filter(_is_zip, inside), None)):
        return f"it has no {MANIFEST}, and {zipped.name!r} is not alone in it: hand in one zip file"
    return f"it has no {MANIFEST}: write one at its top, with {_EXAMPLE}"


def _read_manifest(folder: Path) -> dict[str, object]:
    if not (path := next((path for path in _visible(folder) if path.name.lower() == MANIFEST), None)):
        raise BadEntry(_why_no_manifest(folder))
    text = ""
    try:
        if path.stat().st_size > _MAX_MANIFEST_BYTES:
            raise ValueError(f"it is over {_MAX_MANIFEST_BYTES // 1024} KiB")
        text = path.read_text(encoding="utf-8-sig")
        return {key.lower(): value for key, value in tomllib.loads(text).items()}
    except OSError as error:
        raise BadEntry(f"{MANIFEST} cannot be read: {error.strerror}") from None
    except UnicodeError:
        raise BadEntry(f"{MANIFEST} is not UTF-8 text: save it again as UTF-8") from None
    except (ValueError, RecursionError) as error:
        hint = "; make its curly quotes straight" if re.search(r"=\s*[\u2018-\u201e]", text) else ""
        raise BadEntry(f"{MANIFEST} is not TOML, with lines such as {_EXAMPLE}: {error}{hint}") from None


def _digest(folder: Path) -> str:
    paths = contents(folder)
    layout = [(path.relative_to(folder).as_posix(), path.is_symlink() and os.readlink(path)) for path in paths]
    return digest_of([path for path in paths if not path.is_symlink()], ascii(layout))
