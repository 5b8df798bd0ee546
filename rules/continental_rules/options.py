"""Turns options as people write them into a `RuleSet`, or says what is wrong with them."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.inspect import LiteralType, StructType, VarTupleType, type_info

from continental_rules.presets import PRESETS
from continental_rules.refusals import BadRules
from continental_rules.ruleset import MAX_PACKS, RANK_NAMES, DealPlan, Points, RuleSet

_MAX_DEPTH = 8
POINT_GROUPS = {"ace": ("red_ace", "black_ace"), "face": ("jack", "queen", "king")}
_POINT_ALIASES = {rank.lower(): name for rank, name in RANK_NAMES.items()} | {"10": "ten", "a": "ace", "jk": "joker"}


def make_rules(options: Mapping[str, Any] | None = None) -> RuleSet:
    """The rule set of `options["preset"]`, with the other options laid over it."""
    _check_depth(options, _MAX_DEPTH)
    given = _named(options or {}, RuleSet.__struct_fields__, "option")
    preset = _choice(given.get("preset", "continental"), PRESETS, "preset")
    base = PRESETS[preset]
    merged = _making_way(base, given) | given | {"preset": preset}
    merged["points"] = _points(base.get("points", {})) | _points(given.get("points", {}))
    for option, choices in _choices().items():
        if isinstance(value := merged.get(option), list | tuple) and option == "wilds":
            merged[option] = sorted({_choice(item, choices, "wild") for item in value})
        elif value is not None and option != "wilds":
            merged[option] = _choice(value, choices, f"choice for `{option}`")
    if isinstance(contracts := merged.get("contracts"), list | tuple):
        merged["contracts"] = [_contract(contract) for contract in contracts]
    if _plain(merged.get("claims_per_deal")) == "unlimited":  # TOML has no null
        merged["claims_per_deal"] = None
    if isinstance(bonus := merged.get("going_out_bonus"), int) and bonus < 0:
        raise BadRules(f"`going_out_bonus` is the number of points taken off: write {-bonus}, not {bonus}")
    _suit_the_deck(merged, given)
    try:
        return shared(msgspec.convert(merged, RuleSet))
    except msgspec.ValidationError as error:
        raise BadRules(str(error).replace("`$.", "`")) from None


@lru_cache(maxsize=256)
def shared(rules: RuleSet) -> RuleSet:
    """One object for equal rule sets, so that tables share what it caches."""
    return rules


def _check_depth(value: object, levels: int) -> None:
    """Comes first, since even quoting a deeply nested value in an error would overflow the stack."""
    if isinstance(value, Mapping | list | tuple):
        if not levels:
            raise BadRules(f"the options nest too deeply: the limit is {_MAX_DEPTH} levels")
        for item in value.values() if isinstance(value, Mapping) else value:
            _check_depth(item, levels - 1)


def _making_way(base: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """A `hand_size` that is asked for applies to every deal, though the preset has sizes of its own."""
    if "hand_size" in given and "contracts" in base:
        return base | {"contracts": [contract | {"hand_size": None} for contract in base["contracts"]]}
    return base


def _suit_the_deck(options: dict[str, Any], given: dict[str, Any]) -> None:
    if isinstance(players := options.get("players"), int):
        options.setdefault("packs", min(MAX_PACKS, max(2, (players + 1) // 2)))
    if isinstance(wilds := options.get("wilds"), list) and "jokers" not in wilds:
        options["jokers_per_pack"] = given.get("jokers_per_pack", 0)


def _contract(contract: object) -> dict[str, Any]:
    return {"trios": 0, "straights": 0} | _named(contract, DealPlan.__struct_fields__, "part of a contract")


def _points(table: object) -> dict[str, Any]:
    known = (*Points.__struct_fields__, *POINT_GROUPS)
    named = _named(table, known, "card in `points`", _POINT_ALIASES)
    groups: dict[str, Any] = {}
    for group, cards in POINT_GROUPS.items():
        if group in named:
            groups |= dict.fromkeys(cards, named.pop(group))
    return groups | named


def _named(
    table: object, known: Collection[str], what: str, aliases: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """`table` with its keys spelt as in `known`. Null is no choice, except where it means no limit."""
    if not isinstance(table, Mapping):
        raise BadRules(f"expected a map that names each {what}, not {table!r:.40}")
    named: dict[str, Any] = {}
    for key, value in table.items():
        name = _choice((aliases or {}).get(_plain(key), key), known, what)
        if name in named:
            raise BadRules(f"the {what} `{name}` is given twice")
        named[name] = value
    return {name: value for name, value in named.items() if value is not None or name == "claims_per_deal"}


def _choice(word: object, known: Collection[str], what: str) -> str:
    if (plain := _plain(word)) in known:
        return plain
    nearest = get_close_matches(plain[:40], list(known), n=1, cutoff=0.5)
    hint = f"did you mean `{nearest[0]}`?" if nearest else f"use one of {', '.join(known)}"
    raise BadRules(f"unknown {what}: {word!r:.40}; {hint}")


def _plain(word: object) -> str:
    return re.sub(r"[\s-]+", "_", str(word).strip().lower())


@lru_cache(maxsize=1)
def _choices() -> dict[str, tuple[str, ...]]:
    """The words that each option takes, read from the annotations of `RuleSet`."""
    info = type_info(RuleSet)
    assert isinstance(info, StructType)
    kinds = {f.name: f.type.item_type if isinstance(f.type, VarTupleType) else f.type for f in info.fields}
    return {name: tuple(map(str, kind.values)) for name, kind in kinds.items() if isinstance(kind, LiteralType)}
