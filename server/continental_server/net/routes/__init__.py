"""The HTTP paths. Each topic has a module, which declares its routes when it is imported."""

import importlib
import pkgutil

from continental_server.net.routes.dispatch import ROUTES

__all__ = ["ROUTES"]

for _topic in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_topic.name}")
