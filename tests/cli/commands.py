"""The `continental` command, run as a user runs it."""

import os
import subprocess
from subprocess import PIPE

from tests.support.servers import CONTINENTAL, PATIENCE


def start(*arguments, env=None, program=(CONTINENTAL,), **options):
    clean = {name: value for name, value in os.environ.items() if not name.startswith("CONTINENTAL_")}
    env = clean | {"PYTHONDONTWRITEBYTECODE": "1"} | {name: str(value) for name, value in (env or {}).items()}
    pipes = {"stdin": subprocess.DEVNULL, "stdout": PIPE, "stderr": PIPE, "encoding": "utf-8"}
    return subprocess.Popen([*program, *map(str, arguments)], env=env, **pipes | options)


def finish(process):
    """The exit status, the output and the errors."""
    with process:
        try:
            output, errors = process.communicate(timeout=3 * PATIENCE)
        finally:
            process.kill()
    return process.returncode, output, errors


def succeed(*arguments, **options):
    status, output, errors = finish(start(*arguments, **options))
    assert status == 0, errors
    return output


def one_deal_file(folder):
    path = folder / "one-deal.toml"
    path.write_text("contracts = [{trios = 2}]\n")
    return path
