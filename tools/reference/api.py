"""The pages that are made from the schemas: messages, HTTP and rule options."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from continental_protocol import asyncapi
from continental_protocol.errors import Close
from continental_protocol.schema import docstrings
from continental_protocol.schema.components import Schema, name_in
from continental_protocol.schema.wording import MESSAGE_GROUPS, type_in_words
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from continental_rules.ruleset import DealPlan
from continental_server.net import openapi
from continental_server.net.routes import ROUTES
from tools.reference.markdown import anchor, code, page, table


class _Types:
    """Describes named schemas, and links each to the page that has it."""

    def __init__(self, schemas: Mapping[str, Schema], page_of: Mapping[str, str]) -> None:
        self._schemas = schemas
        self._page_of = page_of

    def words(self, schema: Schema) -> str:
        return type_in_words(schema, self._link)

    def entry(self, name: str) -> Iterator[str]:
        schema = self._schemas[name]
        yield f"### {name}"
        tag = schema.get("properties", {}).get("type", {}).get("const")
        yield f'`"type": "{tag}"`. ' * bool(tag) + schema["description"]
        if "properties" in schema:
            yield table(["field", "type", "meaning"], self._fields(schema))
        elif "oneOf" in schema:
            yield f"It is {self.words(schema)}."
        elif any(code(word) not in schema["description"] for word in schema.get("enum", ())):
            yield "Values: " + " ".join(map(code, schema["enum"]))

    def _fields(self, owner: Schema) -> Iterator[list[str]]:
        for name, schema in owner["properties"].items():
            if "const" not in schema:
                mark = "" if name in owner.get("required", ()) else "?"
                yield [code(name + mark), self.words(schema), schema["description"]]

    def _link(self, name: str) -> str:
        return f"[{name}]({self._page_of.get(name, '')}#{anchor(name)})"


def messages() -> str:
    document = asyncapi.document()
    schemas = document["components"]["schemas"]
    types, unlisted = _Types(schemas, {}), set(schemas)
    blocks = [
        document["info"]["description"],
        "[The protocol](../clients/protocol.md) explains how the messages work together. A `?` marks an optional "
        "field. A server has this page at `/v1/reference`, and its source at `/v1/asyncapi.json`.",
    ]
    for group, (union, introduction) in MESSAGE_GROUPS.items():
        blocks += [f"## {group.title()}", f"{introduction} Each is {types.words(schemas[union])}."]
        for name in map(name_in, schemas[union]["oneOf"]):
            unlisted.discard(name)
            blocks += types.entry(name)
            if reply := document["operations"].get(schemas[name]["properties"]["type"]["const"], {}).get("reply"):
                kinds = [
                    document["components"]["messages"][one["$ref"].rpartition("/")[2]] for one in reply["messages"]
                ]
                blocks.append(f"Reply: {types.words({'oneOf': [kind['payload'] for kind in kinds]})}.")
    blocks += ["## Types", *(block for name in sorted(unlisted) for block in types.entry(name))]
    closes = ([str(close.value), docstrings.of_attribute(Close, close.name)] for close in Close)
    return page("Messages", *blocks, "## Close codes", docstrings.of_class(Close), table(["code", "meaning"], closes))


def http() -> str:
    document, in_messages = openapi.document(ROUTES), asyncapi.document()["components"]["schemas"]
    schemas = document["components"]["schemas"]
    types = _Types(schemas, dict.fromkeys(in_messages, "messages.md"))
    blocks = [
        document["info"]["description"],
        "A server has the source of this page at `/v1/openapi.json`.",
        "## Paths",
    ]
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            blocks += [f"### {method.upper()} {path}", *_operation(operation, types)]
    own = sorted(schemas.keys() - in_messages.keys())
    return page("HTTP", *blocks, "## Types", *(block for name in own for block in types.entry(name)))


def _operation(operation: Schema, types: _Types) -> Iterator[str]:
    def body(holder: Schema) -> str:
        kinds = holder.get("content", {}).items()
        return " or ".join(types.words(one["schema"]) if "schema" in one else code(kind) for kind, one in kinds)

    yield operation["description"]
    parameters = (
        [code(one["name"] + "?" * (not one["required"])), one["in"], types.words(one["schema"]), one["description"]]
        for one in operation["parameters"]
    )
    yield table(["parameter", "in", "type", "meaning"], parameters)
    if "requestBody" in operation:
        yield f"It takes {body(operation['requestBody'])}."
    status, response = next(iter(operation["responses"].items()))
    yield f"It gives status {status}, with {body(response) or 'no body'}."


def rule_options() -> str:
    schemas = asyncapi.document()["components"]["schemas"]
    types = _Types(schemas, dict.fromkeys(schemas, "messages.md"))
    defaults = msgspec.structs.asdict(make_rules({}))
    options = (
        [code(name), types.words(schema), _value(defaults.get(name)), schema["description"]]
        for name, schema in schemas["RuleOptions"]["properties"].items()
    )
    changes = ([code(name), _changes(name)] for name in PRESETS)
    return page(
        "Rule options",
        "These go in a rules file, or in `create_table`. [House rules](../play/house-rules.md) has examples.",
        table(["option", "type", "default", "meaning"], options),
        "## Presets",
        table(["preset", "differs from the default in"], changes),
    )


def _changes(preset: str) -> str:
    usual, rules = (msgspec.structs.asdict(make_rules(options)) for options in ({}, {"preset": preset}))
    changed = [name for name, value in rules.items() if value != usual[name] and name != "preset"]
    return "; ".join(f"{code(name)}: {_value(rules[name])}" for name in changed) or "nothing"


def _deal(plan: DealPlan) -> str:
    own = (("cards", plan.hand_size), ("claims", plan.claims_per_deal))
    notes = [f"{number} {what}" for what, number in own if number is not None] + ["all at once"] * plan.all_at_once
    return f"{plan} ({', '.join(notes)})" if notes else str(plan)


def _value(value: Any) -> str:
    if isinstance(value, tuple) and value and isinstance(value[0], DealPlan):
        return " / ".join(map(_deal, value))
    return "none" if value is None else code(json.dumps(msgspec.to_builtins(value)))
