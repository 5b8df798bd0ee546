"""Which files a bot is made of, as far as can be told without running it, and their digest."""

import ast
import glob
import hashlib
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path

from continental_bots.drivers.sources import Source

_LARGEST_SCRIPT = 2**21
_SCRIPT_SUFFIXES = (".js", ".mjs", ".cjs", ".ts", ".rb", ".lua", ".pl", ".sh")
_OUTPUT_SUFFIXES = (".log", ".pyc")
# A quoted name, and after it any sign that the bot writes that file.
_QUOTED = re.compile(
    r"""(["'`])([^"'`\n]{1,200})\1(\)?\.write_|\)?\.open\(["'][wax]|,\s*(?:mode=)?["'][wax][bt+]*["'])?"""
)
_PLACEHOLDER = re.compile(r"\$?\{[^}]*\}|%\d*[sd]|\[\*\]")
_TOO_WIDE = re.compile(r"[*/]+\.(jsonl?|txt|csv|py)")  # it would take in results and rivals


def code_files(source: Source | None, command: Sequence[str], folder: Path) -> list[Path]:
    """The bot's file or script, and the Python files beside it that its import statements lead to."""
    if source:
        folder, top = source.folder, source.place.partition(".")[0]
        unread = [Path(source.file)] if source.file else _files_of(top, [str(folder), *sys.path])
    else:
        files = [folder / word for word in command if os.path.isfile(folder / word)]
        unread = files[1:2] or files  # a program that is given a file is taken to be its interpreter
        if not unread or unread[0].suffix != ".py":
            return unread
        unread = [unread[0].resolve()]
        folder = unread[0].parent
    found = set(unread)
    while unread:
        file = unread.pop()
        for name in _imports(file):
            more = set(_files_of(name, [str(folder), str(file.parent)])) - found
            found |= more
            unread += more
    return sorted(found)


def named_files(code: Sequence[Path], arguments: Iterable[str], origin: Path, folder: Path) -> list[Path]:
    """The other files that the `arguments` name from `origin`, or that the `code` names in quotes within `folder`."""
    found = {file for word in arguments for file in _files_at(origin / os.path.expanduser(word), origin)}
    unread = [*code, *(file for file in found if file.suffix in _SCRIPT_SUFFIXES)]
    while unread:
        script = unread.pop()
        more = {file for name in _quoted_names(script) for file in _matches(name, script, folder)} - found
        found |= more
        unread += [file for file in more if file.suffix in _SCRIPT_SUFFIXES]
    return sorted(found - set(code))


def digest_of(files: Iterable[Path], label: str = "") -> str:
    """Of the contents alone, so that a bot keeps it when its folder moves. Raises `OSError`."""
    digest = hashlib.sha256(label.encode(errors="replace"))
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]


def _quoted_names(script: Path) -> set[str]:
    if script.stat().st_size > _LARGEST_SCRIPT:
        return set()
    quoted = _QUOTED.findall(script.read_text(encoding="utf-8", errors="replace"))
    return {name for _, name, _ in quoted} - {name for _, name, is_written in quoted if is_written}


def _matches(name: str, script: Path, folder: Path) -> Iterator[Path]:
    """A name may be a bare suffix, lack its suffix, or have parts that the bot fills in."""
    if re.fullmatch(r"\.\w+", name):
        name = script.stem + name
    pattern = _PLACEHOLDER.sub("*", glob.escape(name))
    if os.path.isabs(name) or not name.isprintable() or not re.search(r"\w", pattern):
        return
    if "*" in pattern and (_TOO_WIDE.fullmatch(pattern) or not re.search(r"\w/|\.\w+$", pattern)):
        return
    patterns = [pattern, *(pattern + suffix for suffix in _SCRIPT_SUFFIXES if name.startswith("."))]
    for start in {script.parent, folder}:
        for pattern in patterns:
            for match in glob.iglob(pattern, root_dir=start):
                yield from _files_at(start / match, script.parent)


def _files_at(path: Path, home: Path) -> list[Path]:
    """A file, or all in a folder that does not also hold `home`."""
    path = Path(os.path.abspath(path))
    inside = path.rglob("*") if os.path.isdir(path) and not home.is_relative_to(path) else [path]
    return [file for file in inside if os.path.isfile(file) and file.suffix not in _OUTPUT_SUFFIXES]


def _imports(file: Path) -> Iterator[str]:
    """The first part of each name that is imported, anywhere in the file."""
    with suppress(OSError, SyntaxError, ValueError, RecursionError):  # importing it will say what is wrong
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module:
                yield node.module.partition(".")[0]
            elif isinstance(node, ast.Import | ast.ImportFrom):
                yield from (alias.name.partition(".")[0] for alias in node.names)


def _files_of(name: str, folders: list[str]) -> list[Path]:
    """The Python files of a module, or of a whole package."""
    PathFinder.invalidate_caches()
    found = PathFinder.find_spec(name, folders)
    if found and found.submodule_search_locations is not None:
        return [file for folder in found.submodule_search_locations for file in Path(folder).rglob("*.py")]
    return [Path(found.origin)] if found and found.origin else []
