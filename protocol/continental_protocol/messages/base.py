"""What all commands and frames share, and the two replies that belong to no topic."""

from typing import ClassVar, TypeAlias

from msgspec import Struct

from continental_protocol.claims import LostClaim
from continental_protocol.errors import Cause, Code, Limit, Refused
from continental_protocol.values import CommandId
from continental_rules.events import snake_case
from continental_rules.refusals import Reason, RulesFault


class Frame(Struct, kw_only=True, omit_defaults=True, tag=snake_case, gc=False):
    """A message from the server. Its `type` is its class's name in snake case.

    A frame that can come unasked sets `pushed`.
    """

    pushed: ClassVar[bool] = False

    re: CommandId | None = None
    """The `id` of the command that this answers, if it had one."""


class Command(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag=snake_case, gc=False):
    """A message from a client. Its `type` is its class's name in snake case.

    Each command sets `replies` to the frames that can answer it, other than `Error`.
    """

    replies: ClassVar[tuple[type[Frame], ...]]

    id: CommandId | None = None
    """Your own name for this command, which its reply has as `re`."""


class Ok(Frame):
    """The command was carried out."""

    duplicate: bool | None = None
    """True if the command was your seat's last accepted move, sent again. It counted once."""


class Error(Frame):
    """The command was refused. The connection stays open."""

    code: Code
    """The cause, as a word for programs."""
    message: str
    """The cause in English, for people. Its wording may change, and it may quote players' names."""
    reason: Reason | None = None
    """With `illegal_move`, the rule that the move breaks."""
    table: str | None = None
    """The table that the command named."""
    limit: Limit | None = None
    """The limit that was reached, if a short wait will not help."""
    lost: LostClaim | None = None
    """With `too_late` for a `may_i` or `pass`, what became of the card."""
    cause: Cause | None = None
    """What stood in the way, for some commands about a table or a club."""
    bad_rules: RulesFault | None = None
    """With `bad_message` for a command's `rules`, what is wrong with them."""

    @classmethod
    def of(cls, refusal: Refused, table: str | None = None) -> "Error":
        return cls(table=table, **{name: getattr(refusal, name) for name in _REFUSAL_FIELDS})

    def refusal(self) -> Refused:
        return Refused(**{name: getattr(self, name) for name in _REFUSAL_FIELDS})


_REFUSAL_FIELDS = [name for name in Error.__struct_fields__ if name not in ("re", "table")]


def type_of(message: Struct | type[Struct]) -> str:
    """The `type` of a command, frame or event."""
    return str(message.__struct_config__.tag)


CommonFrame: TypeAlias = Ok | Error
