"""Reads the docstring that follows a field, a member of an enum or a type alias. Python keeps it only in the source."""

import ast
import inspect
import re
import sys
from functools import cache
from itertools import pairwise


def of_class(cls: type) -> str:
    """The class's own, not one that it inherits."""
    return _docstrings(cls.__module__).get(cls.__name__, "")


def of_attribute(cls: type, name: str) -> str:
    """From the class, or from the base that defines the attribute."""
    owners = (base for base in cls.__mro__ if base.__module__.startswith("continental_"))
    return next(filter(None, (_docstrings(base.__module__).get(f"{base.__name__}.{name}") for base in owners)), "")


def of_aliases(module: str) -> dict[str, str]:
    """For each name at the top of the module that has one and is no class."""
    names = vars(sys.modules[module])
    return {name: text for name, text in _docstrings(module).items() if not inspect.isclass(names.get(name, type))}


@cache
def _docstrings(module: str) -> dict[str, str]:
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    found = _after_assignments(tree.body)
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            found[node.name] = ast.get_docstring(node) or ""
            found |= {f"{node.name}.{name}": text for name, text in _after_assignments(node.body).items()}
    return {name: _unwrapped(text) for name, text in found.items()}


def _after_assignments(body: list[ast.stmt]) -> dict[str, str]:
    found = {}
    for pair in pairwise(body):
        match pair:
            case (
                ast.AnnAssign(target=ast.Name(name)) | ast.Assign(targets=[ast.Name(name)]),
                ast.Expr(ast.Constant(str(text))),
            ):
                found[name] = inspect.cleandoc(text)
    return found


def _unwrapped(text: str) -> str:
    """Each paragraph, and each item of a list, on one line."""
    return re.sub(r"(?<!\n)\n(?!\n|- ) *", " ", text)
