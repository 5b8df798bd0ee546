"""Turns options as people write them into a `RuleSet`, or says what is wrong with them."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.inspect import LiteralType, StructType, VarTupleType, type_info

from continental_rules.phrases import KIND_WORDS, BadPhrase, read_phrase
from continental_rules.playable import check_contract_size, check_deal_count, check_playable
from continental_rules.presets import PRESETS
from continental_rules.refusals import BadRules
from continental_rules.ruleset import (
    LARGEST_PARTS,
    MAX_PACKS,
    MIN_MELD,
    RANK_NAMES,
    USUAL_SIZES,
    Contract,
    ContractPart,
    DealPlan,
    MeldKind,
    Points,
    RuleSet,
)

_MAX_DEPTH = 8
POINT_GROUPS = {"ace": ("red_ace", "black_ace"), "face": ("jack", "queen", "king")}
_POINT_ALIASES = {rank.lower(): name for rank, name in RANK_NAMES.items()} | {"10": "ten", "a": "ace", "jk": "joker"}
_DEAL_ALIASES = {"sets": "trios", "runs": "straights"}
_LIMITS = ("claims_per_deal", "claims_per_game")


def make_rules(options: Mapping[str, Any] | None = None) -> RuleSet:
    """The rule set of `options["preset"]`, with the other options laid over it. Raises `BadRules`."""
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
    for limit in _LIMITS:
        if _is_unlimited(merged.get(limit)):
            merged[limit] = None
    if isinstance(deals := merged.get("contracts"), list | tuple):
        check_deal_count(len(deals))
        merged["contracts"] = [_deal(deal, number) for number, deal in enumerate(deals, 1)]
        _free_deals_of_the_limit(merged)
    if isinstance(bonus := merged.get("going_out_bonus"), int) and bonus < 0:
        message = f"`going_out_bonus` is the number of points taken off: write {-bonus}, not {bonus}"
        raise BadRules("bad_value", message, option="going_out_bonus")
    _suit_the_deck(merged, given)
    rules = _converted(merged)
    check_playable(rules)
    return shared(rules)


@lru_cache(maxsize=256)
def shared(rules: RuleSet) -> RuleSet:
    """One object for equal rule sets, so that tables share what it caches."""
    return rules


def _check_depth(value: object, levels: int) -> None:
    """Comes first, since even quoting a deeply nested value in an error would overflow the stack."""
    if isinstance(value, Mapping | list | tuple):
        if not levels:
            raise BadRules("bad_value", f"the options nest too deeply: the limit is {_MAX_DEPTH} levels")
        for item in value.values() if isinstance(value, Mapping) else value:
            _check_depth(item, levels - 1)


def _converted(options: dict[str, Any]) -> RuleSet:
    try:
        return msgspec.convert(options, RuleSet)
    except msgspec.ValidationError as error:
        option, index = next(iter(re.findall(r"`\$\.(\w+)(?:\[(\d+)\])?[^`]*`$", str(error))), (None, ""))
        deal = int(index) + 1 if option == "contracts" and index else None
        raise BadRules("bad_value", str(error).replace("`$.", "`"), option=option, deal=deal) from None


def _making_way(base: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """A hand size or a limit on claims that is asked for applies to every deal, though the preset has its own."""
    if "contracts" not in base:
        return base
    cleared = {option: None for option in ("hand_size", "claims_per_deal") if option in given}
    return base | {"contracts": [deal | cleared for deal in base["contracts"]]}


def _is_unlimited(limit: object) -> bool:
    return _plain(limit) == "unlimited"  # TOML has no null


def _free_deals_of_the_limit(options: dict[str, Any]) -> None:
    """A deal cannot store "unlimited". So where one asks for that, the table's limit moves into the other deals."""
    if any(_is_unlimited(deal.get("claims_per_deal")) for deal in options["contracts"]):
        usual, options["claims_per_deal"] = options.get("claims_per_deal"), None
        for deal in options["contracts"]:
            limit = usual if deal.get("claims_per_deal") is None else deal["claims_per_deal"]
            deal["claims_per_deal"] = None if _is_unlimited(limit) else limit


def _suit_the_deck(options: dict[str, Any], given: dict[str, Any]) -> None:
    if isinstance(players := options.get("players"), int):
        options.setdefault("packs", min(MAX_PACKS, max(2, (players + 1) // 2)))
    if isinstance(wilds := options.get("wilds"), list) and "jokers" not in wilds:
        options["jokers_per_pack"] = given.get("jokers_per_pack", 0)


def _deal(written: object, deal: int) -> dict[str, Any]:
    """The fields of a `DealPlan`, from a phrase or a map."""
    table = {"melds": written} if isinstance(written, str) else written
    fields = _named(table, DealPlan.__struct_fields__, "part of a contract", _DEAL_ALIASES)
    melds = fields.pop("melds", [])
    if melds in ([], ()):
        return {"trios": 0, "straights": 0} | fields
    contract = _contract(_terms(melds, deal), deal)
    for count in ("trios", "straights"):
        if fields.get(count, getattr(contract, count)) != getattr(contract, count):
            message = f"deal {deal} in `contracts` has `melds` that make {contract}, so leave out its `{count}`"
            raise BadRules("bad_value", message, option="contracts", deal=deal)
    return fields | {"trios": contract.trios, "straights": contract.straights, "melds": contract.melds}


def _terms(melds: object, deal: int) -> list[tuple[int, MeldKind, object]]:
    """The count, kind and size of the melds in a phrase or a list."""
    if isinstance(melds, str):
        try:
            return list(read_phrase(melds))
        except BadPhrase as error:
            words = str(error)[:40]
            message = f'deal {deal} in `contracts`: cannot read {words!r}; write such as "2 sets and a run of 7"'
            raise BadRules("bad_phrase", message, deal=deal, given=words) from None
    parts = (
        [_named(part, ("kind", "size"), "field of a meld") for part in melds] if isinstance(melds, list | tuple) else []
    )
    if not parts or not all("kind" in part for part in parts):
        message = f"the `melds` of deal {deal} must be a phrase, or a list of maps that each have a `kind`"
        raise BadRules("bad_value", message, option="contracts", deal=deal)
    kinds = [KIND_WORDS[_choice(part["kind"], KIND_WORDS, "kind of meld")] for part in parts]
    return [(1, kind, part.get("size", USUAL_SIZES[kind])) for kind, part in zip(kinds, parts, strict=True)]


def _contract(terms: list[tuple[int, MeldKind, object]], deal: int) -> Contract:
    parts: list[ContractPart] = []
    for count, kind, size in terms:
        most = LARGEST_PARTS[kind]
        if type(size) is not int or not MIN_MELD <= size <= most:
            message = f"deal {deal} in `contracts`: a {kind} has {MIN_MELD} to {most} cards, not {size!r:.20}"
            raise BadRules("meld_size", message, deal=deal, given=kind, least=MIN_MELD, most=most)
        parts += [ContractPart(kind, size)] * count
        check_contract_size(sum(part.size for part in parts), deal)
    return Contract.of(parts)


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
        raise BadRules("bad_value", f"expected a map that names each {what}, not {table!r:.40}")
    named: dict[str, Any] = {}
    for key, value in table.items():
        name = _choice((aliases or {}).get(_plain(key), key), known, what)
        if name in named:
            raise BadRules("given_twice", f"the {what} `{name}` is given twice", given=name)
        named[name] = value
    return {name: value for name, value in named.items() if value is not None or name in _LIMITS}


def _choice(word: object, known: Collection[str], what: str) -> str:
    if (plain := _plain(word)) in known:
        return plain
    nearest = next(iter(get_close_matches(plain[:40], list(known), n=1, cutoff=0.5)), None)
    hint = f"did you mean `{nearest}`?" if nearest else f"use one of {', '.join(known)}"
    raise BadRules("unknown_name", f"unknown {what}: {word!r:.40}; {hint}", given=f"{word!s:.40}", nearest=nearest)


def _plain(word: object) -> str:
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", str(word)).strip().lower())


@lru_cache(maxsize=1)
def _choices() -> dict[str, tuple[str, ...]]:
    """The words that each option takes, read from the annotations of `RuleSet`."""
    info = type_info(RuleSet)
    assert isinstance(info, StructType)
    kinds = {f.name: f.type.item_type if isinstance(f.type, VarTupleType) else f.type for f in info.fields}
    return {name: tuple(map(str, kind.values)) for name, kind in kinds.items() if isinstance(kind, LiteralType)}
