"""The command of an `exec:` SPEC."""

import codecs
import os
import re
import shlex
import shutil
import sys
from pathlib import Path, PurePosixPath

from continental_bots.bot import BadSpec
from continental_bots.drivers.processes import IS_POSIX

_LONGEST_FIRST_LINE = 512


def split_command(line: str) -> list[str]:
    """Splits it as a shell would. On Windows a backslash is part of a path, and escapes nothing."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if not IS_POSIX:
        lexer.escape = ""
    try:
        words = list(lexer)
    except ValueError as error:
        raise BadSpec(f"cannot read the command in exec:{line}: {error}") from None
    if not words:
        raise BadSpec('exec: needs a command, as in "exec:node bot.js"')
    return [str(Path.home() / word[2:]) if word.startswith(("~/", f"~{os.sep}")) else word for word in words]


def script_of(words: list[str]) -> str:
    """The word that best tells which bot a command runs: its first script, or else its program."""
    scripts = [word for word in words[1:] if re.fullmatch(r"[^-=][^=]*\.[A-Za-z]\w*", word)]
    return next((word for word in scripts if Path(word).name != "exec.js"), words[0])  # the JavaScript SDK's adapter


def resolve_command(words: list[str], folder: Path) -> tuple[str, ...]:
    """The words to run, with the program found. A script is run by its interpreter, whatever its line endings."""
    first, *arguments = words
    path = folder / first
    # Windows has no mark for executable files, and does not read `#!` lines.
    program = _find(str(path) if os.path.dirname(first) else first) or (
        str(path) if not IS_POSIX and path.is_file() else None
    )
    if not program:
        raise BadSpec(f"exec: {first!r} is neither a program on PATH nor the path of an executable file")
    return (*_interpreter(program), program, *arguments)


def _find(program: str) -> str | None:
    # Many systems have no `python` outside an activated virtual environment, and Windows has no `python3`.
    if program == "python3" and not IS_POSIX:
        return sys.executable
    return shutil.which(program) or (sys.executable if program == "python" else None)


def _interpreter(script: str) -> list[str]:
    """The words to put before a script that the system would not start by itself."""
    try:
        with open(script, "rb") as file:
            line = file.readline(_LONGEST_FIRST_LINE)
    except OSError:  # a program may be executable and not readable
        return []
    text = os.fsdecode(line.removeprefix(codecs.BOM_UTF8)) if line.removeprefix(codecs.BOM_UTF8)[:2] == b"#!" else ""
    if not (words := text[2:].split()):
        return [sys.executable] if script.lower().endswith(".py") else []
    if IS_POSIX and line.startswith(b"#!") and b"\r" not in line and shutil.which(words[0]):
        return []
    if PurePosixPath(words[0]).name == "env" and (rest := [word for word in words[1:] if word != "-S"]):
        words = rest
    found = _find(words[0]) or (None if IS_POSIX else _find(PurePosixPath(words[0]).name))
    if not found:
        raise BadSpec(f"exec: the first line of {script} asks for {words[0]!r}, and there is no such program")
    return [found, *words[1:]]
