"""Keeps rules that release 0.2.0 lacked from a bot that has not said `any_rules`: it would fail, or play illegally."""

from continental_protocol.errors import Code, Refused
from continental_rules.ruleset import RuleSet
from continental_server.store.league.handles import Handle
from continental_table.formats.log import encode_rules

_VERSION_OF_0_2_0 = 2


def needs_any_rules(rules: RuleSet) -> bool:
    version, _ = encode_rules(rules)
    return int(version) > _VERSION_OF_0_2_0


def check_bot_knows(handle: Handle | None, rules: RuleSet) -> None:
    if handle and handle.older_rules_only and needs_any_rules(rules):
        message = f"{handle.name} does not know these rules: its author must upgrade it, so that it sends `any_rules`"
        raise Refused(Code.NOT_ALLOWED, message, cause="bot_lacks_rules")
