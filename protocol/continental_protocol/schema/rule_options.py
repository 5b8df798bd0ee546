"""The schema of `create_table`'s `rules`: a `RuleSet` of which any part may be left out."""

from continental_protocol.schema.components import Schema, ref
from continental_rules.options import POINT_GROUPS
from continental_rules.phrases import KIND_WORDS
from continental_rules.presets import PRESETS


def option_schemas(schemas: dict[str, Schema]) -> dict[str, Schema]:
    """Derived from the schemas of a full rule set, so that a new house rule needs nothing here."""
    rules, points, deal = (schemas[name]["properties"] for name in ("RuleSet", "Points", "DealPlan"))
    groups = {
        group: points[cards[0]] | {"description": f"The points for each of {', '.join(f'`{card}`' for card in cards)}."}
        for group, cards in POINT_GROUPS.items()
    }
    kind = {"description": "What it is."} | ref("MeldWord")
    part = schemas["ContractPart"]["properties"] | {"kind": kind}
    melds = {"oneOf": [ref("ContractPhrase"), {"type": "array", "items": ref("MeldOptions")}]}
    deal = deal | {"melds": {"description": "The melds, in place of `trios` and `straights`."} | melds}
    options = rules | {
        "preset": {"description": "The preset to start from. The default is `continental`."} | ref("Preset"),
        "contracts": rules["contracts"] | {"items": {"oneOf": [ref("ContractPhrase"), ref("DealOptions")]}},
        "points": rules["points"] | ref("PointOptions"),
    }
    derived = {
        "RuleOptions": _optional("House rules as changes to a preset, whose rules hold where none is given.", options),
        "DealOptions": _optional("One deal of a game. A kind of meld that is left out is not asked for.", deal),
        "MeldOptions": _optional("One meld of a contract. The size is 3 or 4 unless given.", part)
        | {"required": ["kind"]},
        "MeldWord": {"description": "A trio or set, or a straight or run.", "type": "string", "enum": list(KIND_WORDS)},
        "ContractPhrase": {"description": "A contract in words, such as `2 sets and a run of 7`.", "type": "string"},
        "PointOptions": _optional("The cards whose points are to differ from the preset's.", points | groups),
        "Preset": {"description": "A named set of house rules.", "type": "string", "enum": list(PRESETS)},
    }
    return {name: {"title": name} | schema for name, schema in derived.items()}


def _optional(description: str, properties: dict[str, Schema]) -> Schema:
    return {"description": description, "type": "object", "properties": properties, "additionalProperties": False}
