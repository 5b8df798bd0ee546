"""Copies a folder or a zip file that a stranger made, so that what plays cannot change and leads nowhere else."""

import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from io import FileIO
from pathlib import Path
from typing import IO, NamedTuple

MAX_BYTES = 256 * 2**20
MAX_FILES = 10_000
MAX_DEPTH = 32
# What tools leave in a folder, and no bot needs.
CLUTTER = {".git", ".venv", "venv", "__pycache__", "__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}
_MAX_ZIP_INDEX_BYTES = 2**23
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError, ValueError)


class BadEntry(ValueError):
    """The entry cannot play. The message is one line, and may quote the entrant."""


class _Item(NamedTuple):
    """A file with the way to open it, or a symbolic link with its target."""

    parts: tuple[str, ...]
    content: Callable[[], IO[bytes]] | str


def unpack(handed_in: Path, copy: Path) -> None:
    """`copy` must not exist. Every file becomes executable, as zip files from Windows have no such mark."""
    try:
        copy.mkdir()
        if handed_in.is_dir():
            _write(_folder_items(handed_in), copy)
            return
        with _CappedReader(handed_in) as file, zipfile.ZipFile(file) as archive:
            _write(_zip_items(archive), copy)
    except BadEntry:
        raise
    except (FileExistsError, NotADirectoryError) as error:
        raise BadEntry(f"it holds two things called {Path(error.filename).name!r}") from None
    except OSError as error:
        raise BadEntry(f"it cannot be read: {error.strerror or error}") from None
    except _UNREADABLE as error:
        raise BadEntry(f"it is not a sound zip file: {error}") from None


def contents(folder: Path) -> list[Path]:
    """The files and links of a copy, in a fixed order."""
    return [folder.joinpath(*item.parts) for item in _folder_items(folder)]


class _CappedReader(FileIO):
    """`zipfile` reads an archive's whole index at once, and makes an object of each line."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _MAX_ZIP_INDEX_BYTES:
            raise BadEntry(f"it holds over {MAX_FILES:,} files")
        return super().read(size)


def _folder_items(folder: Path, above: tuple[str, ...] = ()) -> Iterator[_Item]:
    for name in sorted(set(os.listdir(folder)) - CLUTTER):
        path, parts = folder / name, _checked((*above, name))
        mode = path.lstat().st_mode
        if stat.S_ISLNK(mode):
            yield _Item(parts, os.readlink(path))
        elif stat.S_ISDIR(mode):
            yield from _folder_items(path, parts)
        elif stat.S_ISREG(mode):
            yield _Item(parts, partial(FileIO, path))
        else:
            raise BadEntry(f"{'/'.join(parts)!r} is neither a file nor a folder")


def _zip_items(archive: zipfile.ZipFile) -> Iterator[_Item]:
    for member in archive.infolist():
        name = _name_of(member).replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if ".." in parts or re.match(r"/.|\w:", name):
            raise BadEntry(f"{name!r:.100} leads out of the zip file")
        if not parts or name.endswith("/") or CLUTTER.intersection(parts):
            continue
        if member.flag_bits & 1:
            raise BadEntry("it is encrypted: zip it again with no password")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the rest unpack without a bound
            raise BadEntry("it is compressed in an unusual way: zip it again with the usual settings")
        if stat.S_ISLNK(member.external_attr >> 16):
            with archive.open(member) as link:
                yield _Item(_checked(parts), os.fsdecode(link.read(1024)))
        else:
            yield _Item(_checked(parts), partial(archive.open, member))


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so."""
    try:
        return member.filename if member.flag_bits & 0x800 else member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def _checked(parts: tuple[str, ...]) -> tuple[str, ...]:
    if len(parts) > MAX_DEPTH:
        raise BadEntry(f"its folders nest over {MAX_DEPTH} deep")
    return parts


def _write(items: Iterator[_Item], copy: Path) -> None:
    room, links, made = MAX_BYTES, {}, {copy}
    for parts, content in items:
        path = copy.joinpath(*parts)
        made.update(path.parents[: len(parts) - 1], [path])
        if len(made) > MAX_FILES:
            raise BadEntry(f"it holds over {MAX_FILES:,} files")
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            links[path] = content
            continue
        with content() as source, path.open("xb") as target:
            while chunk := source.read(2**20):
                if (room := room - len(chunk)) < 0:
                    raise BadEntry(f"it is larger than {MAX_BYTES >> 20} MiB")
                target.write(chunk)
    for path in made - links.keys():
        path.chmod(0o755)
    # Links come last, so that nothing is written through one.
    for path, target_name in links.items():
        path.symlink_to(target_name)
    for path, target_name in links.items():
        if os.path.isabs(target_name) or not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(copy)):
            raise BadEntry(f"the link {path.relative_to(copy).as_posix()!r} leads out of the entry: put the file there")
