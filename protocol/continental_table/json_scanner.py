"""Walks through a large JSON text in small pieces, so that no text can make it hold much more than itself."""

import json
import re
from collections.abc import Iterator
from typing import Any

_SPACE = re.compile(r"[ \t\r\n]*")
_FIRST_PIECE = 1024
_decode = json.JSONDecoder().raw_decode


class TooLong(ValueError):
    """A value does not end within the length that was allowed for it."""


class Scanner:
    """A position in a JSON text. Its methods move on, and raise `ValueError` where the text is not JSON."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.position = 0
        self._move_to(0)

    def sees(self, mark: str) -> bool:
        return self._text.startswith(mark, self.position)

    def take(self, mark: str) -> None:
        self._expect(mark)
        self._move_to(self.position + 1)

    def members(self, opening: str, closing: str) -> Iterator[None]:
        """Stops before each member of an array or an object, which the caller must then move past."""
        self.take(opening)
        if not self.sees(closing):
            yield
            while self.sees(","):
                self.take(",")
                yield
        self.take(closing)

    def key(self, most: int) -> str:
        """The name of an object's next member."""
        self._expect('"')
        key: str = self.value(most)
        self.take(":")
        return key

    def value(self, most: int) -> Any:
        """The next value. Raises `TooLong`, having parsed no further, unless it ends within `most` characters."""
        start, size = self.position, _FIRST_PIECE
        while True:
            size = min(size, max(0, most))
            is_last = start + size >= len(self._text)
            try:
                value, length = _decode(self._text[start : start + size])
                if length < size or is_last:  # else it may be the first digits of a number
                    self._move_to(start + length)
                    return value
            except json.JSONDecodeError as error:
                if is_last:
                    raise json.JSONDecodeError(error.msg, self._text, start + error.pos) from None
            if size >= most:
                line = self._text.count("\n", 0, start) + 1
                raise TooLong(f"the value that starts on line {line} is too long, or is not JSON")
            size *= 8

    def finish(self) -> None:
        if self.position < len(self._text):
            raise json.JSONDecodeError("Extra data", self._text, self.position)

    def _expect(self, mark: str) -> None:
        if not self.sees(mark):
            raise json.JSONDecodeError(f"Expecting '{mark}'", self._text, self.position)

    def _move_to(self, position: int) -> None:
        space = _SPACE.match(self._text, position)
        assert space
        self.position = space.end()
