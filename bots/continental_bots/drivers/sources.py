"""Where a Python bot's code is."""

import re
from dataclasses import dataclass
from pathlib import Path

from continental_bots.bot import BadSpec


@dataclass(frozen=True)
class Source:
    """A function or class called `name`. `parameters` are as they were typed, and `file` is None for a module.

    `place` is the file or module as it was typed, in the folder `origin`.
    """

    place: str
    name: str
    parameters: dict[str, str]
    origin: str
    file: str | None

    @classmethod
    def find(cls, place: str, name: str, parameters: dict[str, str], origin: Path) -> "Source":
        if not re.search(r"[/\\]|\.py$", place, re.IGNORECASE):
            return cls(place, name, parameters, str(origin), None)
        file = (origin / Path(place).expanduser()).resolve()
        if not (file.is_file() and file.suffix.lower() == ".py"):
            raise BadSpec(f"there is no Python file {place}")
        return cls(place, name, parameters, str(origin), str(file))

    @property
    def folder(self) -> Path:
        """The bot's working folder, and the first place where its imports are looked for."""
        return Path(self.file).parent if self.file else Path(self.origin)
