"""How a command gives up."""

from collections.abc import Mapping


class Failure(Exception):
    """Ends the command with this one line on standard error, and no traceback."""

    @classmethod
    def on_first(cls, mistakes: Mapping[str, object]) -> None:
        """Raises the first message whose condition holds."""
        if message := next(filter(mistakes.get, mistakes), None):
            raise cls(message)
