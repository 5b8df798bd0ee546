"""What the server's source says to Redis, against the list that a server checks at start."""

import importlib
import re
from pathlib import Path

import continental_server
from continental_server.store.redis import vetting
from tests.support.deployments import ask
from tests.support.servers import Redis

SERVER = Path(continental_server.__file__).parent
# These speak only to the server's own Redis, which has no users, or are not needed to run a server.
NOT_CHECKED = ("store/redis/embedded.py", "store/redis/append_only.py", "store/backup/")
# Words that need no right: what is tried before the check, can be done without, or is the code of an error.
OPTIONAL = {"auth", "client", "cluster", "config", "eval", "info", "readonly", "select", "sentinel"}
UNWRITTEN = {"command"}  # redis-py sends it


def words_in_capitals():
    for path in [*SERVER.rglob("*.py"), *SERVER.rglob("*.lua")]:
        if not path.relative_to(SERVER).as_posix().startswith(NOT_CHECKED):
            yield from re.findall(r"""["']([A-Z]{3,})["']""", path.read_text())


def test_a_redis_user_is_checked_for_just_the_commands_in_use(launch):
    known = set(ask(launch(Redis), "COMMAND", "LIST"))
    used = {word.lower() for word in words_in_capitals()} & known
    checked = {command.split()[0] for command in vetting.COMMANDS.split(",")}
    needed = (used | UNWRITTEN) - OPTIONAL
    assert (needed - checked, checked - needed) == (set(), set()), "mend COMMANDS in store/redis/vetting.py"


def test_every_script_that_is_named_exists():
    for path in SERVER.rglob("*.py"):
        for scripts, name in re.findall(r'\b(_SCRIPTS)\["(\w+)"\]', path.read_text()):
            module = ".".join(path.relative_to(SERVER.parent).with_suffix("").parts)
            assert name in getattr(importlib.import_module(module), scripts), f"{module}: {name}"
