"""Where a Python bot's code is, and what can be told of it without running it."""

import ast
import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib.machinery import PathFinder
from pathlib import Path

from continental_bots.bot import BadSpec

# What a bot can use with no trace that another bot could meet. Each gets a `random` of its own.
_STATELESS = re.compile(
    r"(continental_(bots|protocol|rules|table)|__future__|abc|array|bisect|cmath|collections|copy|dataclasses"
    r"|datetime|enum|fractions|functools|hashlib|heapq|itertools|json|math|operator|pprint|random|re|statistics"
    r"|string|struct|textwrap|time|types|typing|os\.(getenv|getpid|environ\.get)|sys\.(exit|maxsize|std\w+))(\..*)?"
    r"|os\.environ"
)
_FILE_ACCESS = re.compile(r"(open|csv|io|pathlib|tomllib|os\.path)(\..*)?")
_POWERFUL_BUILTINS = ("open", "eval", "exec", "setattr", "delattr", "vars", "__import__", "__builtins__")


@dataclass(frozen=True)
class Source:
    """A function or class called `name`, in a file or a module. `parameters` are as they were typed.

    `place` is the file or module as it was typed, in the folder `origin`. `file` is None for a module that
    is not one plain file.
    """

    place: str
    name: str
    parameters: Mapping[str, str]
    origin: Path
    file: Path | None
    is_module: bool

    @classmethod
    def find(cls, place: str, name: str, parameters: Mapping[str, str]) -> "Source":
        origin = Path.cwd()
        if not re.search(r"[/\\]|\.py$", place, re.IGNORECASE):
            files = [] if "." in place else _files_of(place, [str(origin), *sys.path])
            is_one_file = len(files) == 1 and files[0].stem == place
            return cls(place, name, parameters, origin, files[0] if is_one_file else None, is_module=True)
        file = Path(place).expanduser().resolve()
        if not (file.is_file() and file.suffix.lower() == ".py"):
            raise BadSpec(f"there is no Python file {place}")
        return cls(place, name, parameters, origin, file, is_module=False)

    @property
    def folder(self) -> Path:
        """The bot's working folder, and the first place where its imports are looked for."""
        return self.file.parent if self.file and not self.is_module else self.origin

    def is_self_contained(self) -> bool:
        """Whether the bot is one file that can share a process. Any doubt means no, which costs only speed."""
        if not self.file or not (tree := _parse(self.file)):
            return False
        beside = [file for name in _imports(tree) for file in _files_of(name, [str(self.folder)])]
        if set(beside) - {self.file} or self.file.stem in _imports(tree):
            return False
        uses, is_at_home = _Uses(tree), self.folder == Path.cwd()
        return not uses.changes_an_import and all(
            _STATELESS.fullmatch(name) or (is_at_home and _FILE_ACCESS.fullmatch(name)) for name in uses.names
        )

    def own_files(self) -> list[Path]:
        """The bot's file, and the Python files beside it that its import statements lead to."""
        first = [self.file] if self.file else _files_of(self.place.partition(".")[0], [str(self.folder), *sys.path])
        found, unread = set(first), first[:]
        while unread:
            file = unread.pop()
            for name in _imports(_parse(file) or ast.Module([], [])):
                more = set(_files_of(name, [str(self.folder), str(file.parent)])) - found
                found |= more
                unread += more
        return sorted(found)


class _Uses(ast.NodeVisitor):
    """The dotted names of all that a file takes from outside itself, such as `os.path.join` and `open`."""

    def __init__(self, tree: ast.Module) -> None:
        self.names: set[str] = set()
        self.changes_an_import = False
        self._meanings = {name: name for name in _POWERFUL_BUILTINS}
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    top = alias.name.partition(".")[0]
                    self._meanings[alias.asname or top] = alias.name if alias.asname else top
                    self.names |= {top} - {"os", "sys"}  # these two are judged by what is taken from them
            elif isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    meaning = f"{'.' * node.level}{node.module}.{alias.name}"
                    self._meanings[alias.asname or alias.name] = meaning
                    self.names.add(meaning)
        self.visit(tree)

    def visit(self, node: ast.AST) -> None:
        if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            self.changes_an_import |= bool(self._meaning(node.value))
        if isinstance(node, ast.Attribute) and node.attr == "__setattr__":
            self.changes_an_import = True
        if isinstance(node, ast.Name | ast.Attribute) and (meaning := self._meaning(node)):
            self.names.add(meaning)
        else:
            self.generic_visit(node)

    def _meaning(self, node: ast.expr) -> str | None:
        if isinstance(node, ast.Attribute):
            return (owner := self._meaning(node.value)) and f"{owner}.{node.attr}"
        if isinstance(node, ast.Subscript):
            return self._meaning(node.value)
        return self._meanings.get(node.id) if isinstance(node, ast.Name) else None


def _parse(file: Path) -> ast.Module | None:
    try:
        return ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError):  # importing it will say what is wrong
        return None


def _imports(tree: ast.Module) -> Iterator[str]:
    """The first part of each name that is imported, anywhere in the file."""
    for node in ast.walk(tree):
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
