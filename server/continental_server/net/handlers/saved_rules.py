"""The rule sets that a player keeps."""

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_server.net.caller import Caller
from continental_server.net.handlers.dispatch import LISTING, handles
from continental_server.net.node import Node
from continental_server.runtime import metering
from continental_server.store.rule_sets import stored
from continental_table.setup import rules_of


@handles(cmd.ListRules, LISTING)
async def _list(node: Node, caller: Caller, command: cmd.ListRules) -> frames.SavedRules:
    return frames.SavedRules(await node.storage.rule_sets.of(caller.player.id))


@handles(cmd.SaveRules, LISTING)
async def _save(node: Node, caller: Caller, command: cmd.SaveRules) -> frames.SavedRules:
    named = frames.NamedRules(command.name, rules_of(command.rules))
    await node.storage.capacity.admit_player(size := len(stored(named)))
    metering.store(size)
    await node.storage.players.keep_for_good(caller.player)
    await node.storage.rule_sets.save(caller.player, named)
    return frames.SavedRules(await node.storage.rule_sets.of(caller.player.id))


@handles(cmd.DeleteRules, LISTING)
async def _delete(node: Node, caller: Caller, command: cmd.DeleteRules) -> frames.SavedRules:
    await node.storage.rule_sets.delete(caller.player.id, command.name)
    return frames.SavedRules(await node.storage.rule_sets.of(caller.player.id))
