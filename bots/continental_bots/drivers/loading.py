"""Imports a Python bot into a process that is given over to it."""

import importlib
import importlib.util
import inspect
import os
import sys
import traceback
from collections.abc import Callable
from functools import partial
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from continental_bots.bot import BadSpec, Bot, Policy
from continental_bots.drivers.parameters import bind
from continental_bots.drivers.sources import Source


def load_alone(source: Source) -> tuple[Policy | type[Bot], dict[str, object]]:
    """Makes this process the bot's own, as `python` would in the bot's folder, and gives what `find_bot` does."""
    os.chdir(source.folder)
    sys.path.insert(0, str(source.folder))
    if not source.file:
        return find_bot(import_source(source, partial(importlib.import_module, source.place)), source)
    return find_bot(import_source(source, partial(_import_file, Path(source.file))), source)


def import_source(source: Source, run: Callable[[], ModuleType]) -> ModuleType:
    try:
        return run()
    except BaseException as error:
        if isinstance(error, KeyboardInterrupt):
            raise
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.name == "<module>"]
        where = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
        if isinstance(error, FileNotFoundError):
            where += f"; a relative path starts from the bot's folder, {source.folder}"
        raise BadSpec(f"cannot import {source.place}: {type(error).__name__}: {error}{where}") from error


def find_bot(module: ModuleType, source: Source) -> tuple[Policy | type[Bot], dict[str, object]]:
    """The function or class, and its parameters."""
    place, name = source.place, source.name
    bot: Any = getattr(module, name, None)
    if bot is None:
        own = [key for key, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__]
        raise BadSpec(f"{place} has no {name}; it defines {', '.join(own) or 'no function or class'}")
    is_class = isinstance(bot, type)
    choose = getattr(bot, "choose", None if is_class else bot)
    if not callable(choose) or inspect.isabstract(bot):
        raise BadSpec(f"{place}:{name} is no bot: write a function (view, prompt), or a class with such a `choose`")
    if inspect.iscoroutinefunction(choose):
        raise BadSpec(f"{place}:{name} is async: write a plain function, which may take its time")
    return bot, bind(bot if is_class else choose, source)


def _import_file(file: Path) -> ModuleType:
    """Imports it under the name by which its neighbours would, so that they get the same module."""
    root, names = file.parent, [file.stem]
    while (root / "__init__.py").is_file() and _is_free(root.name):
        root, names = root.parent, [root.name, *names]
    if len(names) == 1 or "." in file.stem:
        return _run_file(file.stem if _is_free(file.stem) else "__bot__", file)
    # Only the package is taken from the folder above, where a rival's modules may lie.
    _run_file(names[0], root / names[0] / "__init__.py")
    return importlib.import_module(".".join(names).removesuffix(".__init__"))


def _is_free(name: str) -> bool:
    return "." not in name and name not in sys.modules and name not in sys.stdlib_module_names


def _run_file(name: str, file: Path) -> ModuleType:
    loader = SourceFileLoader(name, str(file))
    found = importlib.util.spec_from_file_location(name, file, loader=loader)
    assert found
    module = sys.modules[name] = importlib.util.module_from_spec(found)
    loader.exec_module(module)
    return module
