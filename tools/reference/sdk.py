"""The Python SDK's public names, from their signatures and docstrings."""

import inspect
from collections.abc import Callable

import continental_client as sdk
from tools.reference.markdown import code, page, table


def python() -> str:
    functions = [_row("connect", sdk.connect), _row("play", sdk.play)]
    kinds: list[type] = [sdk.ClientError, *sdk.ClientError.__subclasses__()]
    errors = [[code(kind.__name__), _doc(kind)] for kind in kinds]
    return page(
        "The Python SDK's names",
        "What `continental_client` offers. [The guide](../clients/python.md) shows how to use it. A method with no "
        "description sends [the command](messages.md#commands), or reads [the path](http.md), that its name suggests.",
        "## Functions",
        table(["function", "does"], functions),
        *map(_section, (sdk.Client, sdk.Table, sdk.LeaguePages)),
        _section(sdk.OnlineBot, is_made_by_users=True),
        _section(sdk.Challenges, is_made_by_users=True),
        "## Errors",
        table(["error", "means"], errors),
    )


def _section(owner: type, is_made_by_users: bool = False) -> str:
    members = {name: member for base in reversed(owner.__mro__) for name, member in vars(base).items()}
    rows = [
        [code(name), _doc(member)] if isinstance(member, property) else _row(name, member)
        for name, member in members.items()
        if not name.startswith("_") and (isinstance(member, property) or inspect.isfunction(member))
    ]
    making = code(_call(owner.__name__, owner)) if is_made_by_users else ""
    return "\n\n".join(filter(None, [f"## {owner.__name__}", making, _doc(owner), table(["member", "does"], rows)]))


def _row(name: str, function: Callable[..., object]) -> list[str]:
    return [code("await " * inspect.iscoroutinefunction(function) + _call(name, function)), _doc(function)]


def _call(name: str, function: Callable[..., object]) -> str:
    parameters = [
        each.replace(annotation=each.empty, default=... if inspect.isfunction(each.default) else each.default)
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    ]
    return name + str(inspect.Signature(parameters)).replace("Ellipsis", "...")


def _doc(thing: object) -> str:
    return inspect.cleandoc(thing.__doc__ or "")
