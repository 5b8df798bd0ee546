"""Who a connection is: `hello`, and the commands about the player's name and devices."""

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_protocol.errors import Code, Refused
from continental_server.net.budgets import Budget, Cost
from continental_server.net.caller import Caller
from continental_server.net.handlers.dispatch import COMMAND, READING, handles
from continental_server.net.node import Node
from continental_server.store.players import Player
from continental_server.store.profiles import unknown_token
from continental_server.tables.sizes import PLAYER_BYTES

# What a code, a recovery key or a device takes in Redis.
SECRET_BYTES = 400
NEW_PLAYER: Cost = COMMAND | {"players": 1, "storage": PLAYER_BYTES}
# A new name, code, recovery key or device.
CHANGE: Cost = {"players": 3}


async def hello(node: Node, address: Budget, command: cmd.Hello) -> tuple[Player, frames.Welcome]:
    """A player who has a token asks nothing of the address's budget, which a neighbour may have spent."""
    storage, club = node.storage, node.club
    token = command.token if command.code is None else await _redeem(node, address, command.code, command.attempt)
    if token is not None:
        player = await storage.players.find(token, command.device)
        if club.name:
            await club.members.recognise(player)
    elif club.name:
        assert command.name
        with address.spending(READING | COMMAND):
            player, token = await club.members.admit(command.invitation, command.name, command.attempt, command.device)
    else:
        assert command.name
        address.take(NEW_PLAYER)
        await storage.capacity.admit_player(PLAYER_BYTES)
        player, token = await storage.players.create(command.name, command.device)
    return player, frames.Welcome(player.id, player.name, token, storage.redis.now(), club=club.name or None)


async def _redeem(node: Node, address: Budget, typed: str, attempt: str | None) -> str:
    """Codes are too long to guess, so wrong ones need no limit of their own, which a neighbour could use up."""
    address.take(COMMAND)
    code = await node.storage.codes.find(typed)
    address.take(CHANGE)
    token = await node.storage.codes.redeem(code, attempt)
    address["storage"].charge(SECRET_BYTES)
    return token


@handles(cmd.Hello)
async def _hello_again(node: Node, caller: Caller, command: cmd.Hello) -> None:
    raise Refused(Code.NOT_ALLOWED, "`hello` comes once: open another connection to be another player")


@handles(cmd.Rename, CHANGE)
async def _rename(node: Node, caller: Caller, command: cmd.Rename) -> None:
    if node.club.name:
        await node.club.members.require_free(caller.player.id, command.name)
    await node.storage.players.rename(caller.player, command.name)
    await caller.show_name()


@handles(cmd.LinkDevice, CHANGE)
async def _link_device(node: Node, caller: Caller, command: cmd.LinkDevice) -> frames.DeviceLink:
    await _charge_for_secret(node, caller)
    return frames.DeviceLink(*await node.storage.codes.issue(caller.player))


@handles(cmd.NewRecoveryKey, CHANGE)
async def _new_recovery_key(node: Node, caller: Caller, command: cmd.NewRecoveryKey) -> frames.RecoveryKey:
    await _charge_for_secret(node, caller)
    return frames.RecoveryKey(await node.storage.codes.replace_recovery_key(caller.player))


async def _charge_for_secret(node: Node, caller: Caller) -> None:
    """A full server makes no more players lasting, but one who is can still move to a phone."""
    if not caller.player.kept_for_good:
        await node.storage.capacity.admit_player(SECRET_BYTES)
    caller.budget["storage"].charge(SECRET_BYTES)


@handles(cmd.InspectCode)
async def _inspect_code(node: Node, caller: Caller, command: cmd.InspectCode) -> frames.CodeOwner:
    codes = node.storage.codes
    owner = await codes.owner(await codes.find(command.code))
    return frames.CodeOwner(owner.id, owner.name)


@handles(cmd.ListDevices)
async def _list_devices(node: Node, caller: Caller, command: cmd.ListDevices) -> frames.Devices:
    profile = await node.storage.players.profile(caller.player.id)
    if not profile or caller.player.token_hash not in profile.tokens:
        raise unknown_token()
    for row in profile.devices:
        row.current = row.device == caller.player.device
    return frames.Devices(profile.devices, profile.recovery_key_at)


@handles(cmd.SignOut)
async def _sign_out(node: Node, caller: Caller, command: cmd.SignOut) -> None:
    """Only a repeat is limited, so that nobody at the same address can keep a device from being signed out."""
    profile = await node.storage.players.profile(caller.player.id)
    if not profile or all(row.device != command.device for row in profile.devices):
        caller.budget.take(CHANGE)
    await node.storage.players.sign_out(caller.player, command.device)
