"""The pages on what is typed and watched: commands, limits and metrics."""

import inspect
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import typer
from prometheus_client.metrics import MetricWrapperBase

from continental_cli.main import app
from continental_protocol.schema import docstrings
from continental_server.runtime import metrics as server_metrics
from continental_server.runtime.settings import Limits
from tools.reference.markdown import code, page, table


def commands() -> str:
    main = typer.main.get_command(app)
    blocks = [block for name, command in _subcommands(main) for block in _command(f"continental {name}", command)]
    return page("Commands", "Each also explains itself with `--help`. An option wins over its variable.", *blocks)


def _subcommands(command: Any) -> list[tuple[str, Any]]:
    return [(name, one) for name, one in getattr(command, "commands", {}).items() if not one.hidden]


def _command(words: str, command: Any) -> Iterator[str]:
    yield f"## {words}"
    yield inspect.cleandoc(command.help or "").replace("\b\n", "")
    yield table(["option", "default", "meaning"], (_parameter(one) for one in command.params if not one.hidden))
    for name, one in _subcommands(command):
        yield from _command(f"{words} {name}", one)


def _parameter(parameter: Any) -> list[str]:
    value = parameter.metavar or parameter.name.upper()
    if parameter.param_type_name == "argument":
        spelling = value + "..." * (parameter.nargs < 0)
    else:
        spelling = ", ".join(parameter.opts + parameter.secondary_opts) + f" {value}" * (not parameter.is_flag)
    shown = parameter.show_default
    is_plain = isinstance(parameter.default, str | int | float) and parameter.default is not False
    default = shown if isinstance(shown, str) else code(parameter.default) * (shown and is_plain)
    variable = f" The variable is {code(parameter.envvar)}." * bool(parameter.envvar)
    return [code(spelling), default, (parameter.help or "") + variable]


def limits() -> str:
    defaults, lifted = asdict(Limits()), asdict(Limits().without_rates())
    rows = (
        [
            code(name),
            "none" if value is None else f"{value:,.10g}",
            "yes" * (lifted[name] != value),
            docstrings.of_attribute(Limits, name),
        ]
        for name, value in defaults.items()
    )
    return page(
        "Limits",
        docstrings.of_class(Limits),
        "Change one with `--limit NAME=NUMBER`. [The operator's page](../operate/limits.md) has those that are fixed.",
        table(["limit", "default", "lifted by `--rate-limits off`", "meaning"], rows),
    )


def metrics() -> str:
    rows = []
    for metric in vars(server_metrics).values():
        for family in metric.describe() if isinstance(metric, MetricWrapperBase) else ():
            rows.append([code(family.name + "_total" * (family.type == "counter")), family.type, family.documentation])
    return page(
        "Metrics",
        "A server gives these at `/metrics`. [Monitoring](../operate/monitoring.md) says which to alert on.",
        table(["metric", "type", "meaning"], sorted(rows)),
    )
