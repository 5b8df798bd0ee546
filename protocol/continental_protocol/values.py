"""The simple values that messages are made of."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

Int64: TypeAlias = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
CommandId: TypeAlias = int | Annotated[str, Meta(max_length=64)]
"""An integer that fits 64 bits, or a string of at most 64 characters."""
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**63 - 1)]
TableId: TypeAlias = Annotated[str, Meta(max_length=64)]
TypedCode: TypeAlias = Annotated[str, Meta(max_length=1024)]
SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, le=7)]
Level: TypeAlias = Literal["easy", "normal", "strong", "expert"]
"""How well a house bot plays, from the weakest to the strongest."""
