"""The presets, and the server's judgement of a rule set, for clients that let people edit rules."""

from starlette.requests import ClientDisconnect

from continental_protocol.commands import RuleOptions
from continental_protocol.errors import Code, Refused
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from continental_rules.refusals import BadRules
from continental_rules.rules_file import read_rules_file
from continental_rules.ruleset import RuleSet
from continental_server.net.routes.dispatch import FREE, Call, route
from continental_table.setup import rules_of

_PRESETS = {name: make_rules({"preset": name}) for name in PRESETS}


@route("GET", "/v1/presets", FREE, strangers=True)
async def presets(call: Call) -> dict[str, RuleSet]:
    """Each preset's name, with its rules in full."""
    return _PRESETS


@route("POST", "/v1/rules", {"commands": 5})
async def check_rules(call: Call, body: RuleOptions) -> RuleSet:
    """The rules that a table with these options would play by. A refusal has `bad_rules`. Nothing is stored."""
    return rules_of(body)


@route("POST", "/v1/rules/file", {"commands": 100}, takes="application/toml")
async def open_rules_file(call: Call) -> RuleSet:
    """The rules in a rules file of up to 8 KiB. A refusal has `bad_rules`. Nothing is stored."""
    try:
        options = read_rules_file(await call.request.body())
    except ClientDisconnect:  # as when it has sent more than any request may hold
        raise Refused(Code.BAD_MESSAGE, "the file was cut short") from None
    except BadRules as error:
        raise Refused(Code.BAD_MESSAGE, f"the file {error}", bad_rules=error.fault) from None
    return rules_of(options)
