"""A player's name, devices and rule sets."""

from collections.abc import Mapping
from typing import Any

from continental_client.requests import Requester, checked
from continental_protocol import commands as cmd
from continental_protocol import frames


class PlayerRequests(Requester):
    """The part of `Client` that renames its player, and links and signs out their devices.

    A device is whatever holds one token. Codes and keys are secrets: whoever has one can be the player.
    """

    @property
    def name(self) -> str:
        """The player's name, which follows a `rename` on any of their devices."""
        return self._connection.welcome.name

    async def rename(self, name: str) -> None:
        command = checked(cmd.Rename, name=name)
        await self._ask(command, frames.Ok)
        self._connection.welcome.name = command.name

    async def link_device(self) -> frames.DeviceLink:
        """A code for `connect(code=...)` or a browser, which works once, until `expires_at`."""
        return await self._ask(cmd.LinkDevice(), frames.DeviceLink)

    def link_for_code(self, code: str) -> str:
        """The link that signs a browser in with a code or a recovery key."""
        connection = self._connection
        return f"{connection.address.for_others(connection.welcome.public_url).server}/#code={code}"

    async def inspect_code(self, code: str) -> frames.CodeOwner:
        """Whose a code or a recovery key is. It is not used up."""
        return await self._ask(checked(cmd.InspectCode, code=code), frames.CodeOwner)

    async def list_devices(self) -> frames.Devices:
        """The devices, and when the recovery key was made."""
        return await self._ask(cmd.ListDevices(), frames.Devices)

    async def sign_out(self, device: str) -> None:
        """Takes an id from `list_devices`. If it is this device's own, the client fails a moment later."""
        await self._ask(checked(cmd.SignOut, device=device), frames.Ok)

    async def new_recovery_key(self) -> str:
        """A key that works as a code, again and again. The earlier one is void."""
        return (await self._ask(cmd.NewRecoveryKey(), frames.RecoveryKey)).key

    async def list_rules(self) -> list[frames.NamedRules]:
        """The rule sets that the player has saved, on any device."""
        return (await self._ask(cmd.ListRules(), frames.SavedRules)).rule_sets

    async def save_rules(self, name: str, rules: Mapping[str, Any]) -> list[frames.NamedRules]:
        """Replaces any rule set of that name, and gives them all."""
        return (await self._ask(checked(cmd.SaveRules, name=name, rules=rules), frames.SavedRules)).rule_sets

    async def delete_rules(self, name: str) -> list[frames.NamedRules]:
        """Gives those that are left."""
        return (await self._ask(checked(cmd.DeleteRules, name=name), frames.SavedRules)).rule_sets
