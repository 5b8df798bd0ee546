"""What each command does, other than the moves: who may send it, what it costs, and its reply.

Each topic has a module, which enters its handlers in the dispatch table when it is imported.
"""

import importlib
import pkgutil

from continental_server.net.handlers.dispatch import COMMAND, carry_out
from continental_server.net.handlers.players import hello

__all__ = ["COMMAND", "carry_out", "hello"]

for _topic in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_topic.name}")
