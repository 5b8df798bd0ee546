"""What the command line sets for every part."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from continental_protocol.codecs import Codec

T = TypeVar("T")


class Failure(Exception):
    """A part's figures cannot be trusted, or cannot be had."""


@dataclass(frozen=True)
class Settings:
    quick: bool
    codec: Codec
    peers: bool
    repeat: int
    seconds: float
    plot: Path | None
    also: str | None = None
    connections: int | None = None

    def size(self, full: T, quick: T) -> T:
        return quick if self.quick else full
