"""`continental admin`, run in the tests' own process, which is much quicker than starting one."""

import asyncio
import json
import os

from typer.testing import CliRunner

from continental_cli.failure import Failure
from continental_cli.main import app


class Operator:
    """Adds its options to every command. Calling it gives a command's JSON."""

    def __init__(self, *options):
        self.options = options

    async def __call__(self, *words):
        return json.loads(await self.text(*words, "--json"))

    async def text(self, *words, status=0):
        result = await self._run(words)
        assert result.exit_code == status, (result.output, result.exception)
        return result.stdout

    async def failure(self, *words):
        result = await self._run(words)
        assert isinstance(result.exception, Failure), (result.output, result.exception)
        return str(result.exception)

    async def _run(self, words):
        unset = dict.fromkeys(name for name in os.environ if name.startswith("CONTINENTAL_"))
        arguments = ["admin", *map(str, (*words, *self.options))]
        return await asyncio.to_thread(CliRunner().invoke, app, arguments, env=unset)


def id_of(peer):
    return peer.frames[0]["player"]
