"""The operator's manual names all that an operator can set or watch, with its true default."""

import re
from dataclasses import asdict

import typer

from continental_cli.main import app
from continental_server.runtime.settings import Limits
from tests.support.manual import page


def rows(name, first_column):
    section = page(name).partition(f"\n| {first_column} |")[2].partition("\n\n")[0]
    return [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| `")]


def test_the_table_of_limits_has_every_limit_with_its_default():
    documented = {}
    for names, defaults, *_ in rows("limits", "limit"):
        numbers = [None if word == "none" else float(word) for word in defaults.partition(" (")[0].split(", ")]
        documented |= zip(re.findall(r"`(\w+)`", names), numbers, strict=True)
    assert documented == asdict(Limits())


def test_the_table_of_options_has_every_option_with_its_variable():
    options = typer.main.get_command(app).commands["serve"].params
    assert {tuple(row[:2]) for row in rows("server", "option")} == {
        (f"`{o.opts[0]}`", f"`{o.envvar}`") for o in options
    }


def test_the_table_of_metrics_has_every_metric(server):
    served = set(re.findall(r"# TYPE (continental_\w+) ", server.get("/metrics")[1].decode()))
    documented = {row[0].strip("`") for row in rows("monitoring", "metric")}
    assert documented == {name for name in served if not name.endswith("_created")}
