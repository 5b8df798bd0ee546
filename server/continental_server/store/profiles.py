"""How a player is laid out in Redis.

A secret is a token, a device code or a recovery key. Only its hash is stored: as the name of a key that points to the
player, and in a field of the player's profile. The profile alone says whether a secret counts, so one script can judge
and change all of a player's secrets, and a pointer that a crash leaves behind lets nobody in.

| field of the profile | value |
|---|---|
| `name`, `banned` | the name, and the time of a ban |
| `token:HASH` | when the token was made |
| `used:DEVICE`, `label:DEVICE` | when that token last said `hello`, and what it called itself |
| `code:HASH` | when the unused code expires, a space, and the device that asked for it if one did |
| `key:HASH` | when the recovery key was made |
"""

import hashlib
from dataclasses import dataclass
from typing import Any

from continental_protocol.errors import Code, Refused
from continental_protocol.frames import DeviceRow

PLAYER_ID_LENGTH, DEVICE_ID_LENGTH = 16, 12


@dataclass(slots=True)
class PlayerProfile:
    """All that is stored about a player but their lists.

    `tokens` and `keys` have the time at which each was made, and `codes` the time at which each expires, by hash.
    """

    id: str
    name: str
    banned_at: int | None
    tokens: dict[str, int]
    codes: dict[str, int]
    keys: dict[str, int]
    devices: list[DeviceRow]

    @classmethod
    def of(cls, player_id: str, fields: dict[str, str]) -> "PlayerProfile":
        tokens, codes, keys = (_times(fields, kind) for kind in ("token", "code", "key"))
        devices = [
            DeviceRow(device, made_at, int(fields.get(f"used:{device}", made_at)), fields.get(f"label:{device}"))
            for device, made_at in zip(map(device_of, tokens), tokens.values(), strict=True)
        ]
        devices.sort(key=lambda row: row.used_at, reverse=True)
        banned_at = int(fields["banned"]) if "banned" in fields else None
        return cls(player_id, fields["name"], banned_at, tokens, codes, keys, devices)

    @property
    def recovery_key_at(self) -> int | None:
        return max(self.keys.values(), default=None)


def profile_key(player_id: str) -> bytes:
    return f"continental:{{{player_id}}}:profile".encode()


def rule_sets_key(player_id: str) -> bytes:
    return f"continental:{{{player_id}}}:rules".encode()


def token_key(token_hash: str) -> bytes:
    return f"continental:{{{token_hash}}}:player".encode()


def code_key(code_hash: str) -> bytes:
    """For a device code and a recovery key alike."""
    return f"continental:{{{code_hash}}}:code".encode()


def hash_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def device_of(token_hash: str) -> str:
    """A device's id, which is safe to show."""
    return token_hash[:DEVICE_ID_LENGTH]


def unknown_token() -> Refused:
    return Refused(
        Code.BAD_TOKEN,
        "no player has this token, or it was signed out: say `hello` with a `code`, or with a `name` to start afresh",
    )


def unknown_code() -> Refused:
    return Refused(Code.BAD_TOKEN, "this code is mistyped, or was used or replaced, or has expired: get a new one")


def banned() -> Refused:
    return Refused(Code.NOT_ALLOWED, "you are banned from this server: ask whoever runs it")


def unless_refused(reply: Any) -> Any:
    """A script's reply, which is a bare word only if the script refused."""
    if isinstance(reply, bytes):
        raise {b"unknown_token": unknown_token, b"unknown_code": unknown_code, b"banned": banned}[reply]()
    return reply


def _times(fields: dict[str, str], kind: str) -> dict[str, int]:
    named = ((name.partition(":"), value) for name, value in fields.items())
    return {secret: int(value.split()[0]) for (prefix, _, secret), value in named if prefix == kind}
