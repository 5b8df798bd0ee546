"""Checks a record by playing its inputs through the table and comparing all that comes out."""

import json
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

import msgspec
from msgspec.structs import replace

from continental_protocol.errors import Refused
from continental_rules.cards import surplus
from continental_rules.playable import check_playable
from continental_rules.refusals import BadRules
from continental_rules.ruleset import RuleSet
from continental_rules.shuffle import commitment
from continental_table import entries as log
from continental_table import record as rec
from continental_table.formats.record import as_stored
from continental_table.inputs import ChangeSettings, entry_of
from continental_table.record_reading import BadRecord, RecordText, altered, convert
from continental_table.table import Duplicate

__all__ = ["BadRecord", "setup_of", "verify"]


def verify(data: bytes) -> rec.Record:
    """The record in a file. Raises `BadRecord`, naming the first step or field at fault, if anything was altered."""
    text = RecordText(data)
    try:
        header = convert(text.fields, rec.Record)
        _check_header(header)
        replayed = _replay(header, text.items("steps"))
    except UnicodeEncodeError:
        raise altered("", "it holds text that is not Unicode") from None
    for index, (written, claim) in enumerate(zip_longest(text.items("claims"), replayed.claims)):
        _compare(written, _as_written(claim), f"claims[{index}]")
        convert(written, rec.Claim, f"claims[{index}]")  # to Python, `true` and `1.0` are equal to 1
    _compare(text.fields, _as_written(replace(replayed, steps=[], claims=[])), "")
    return replayed


def _check_header(record: rec.Record) -> None:
    shuffle, rules = record.shuffle, (record.opening or record).rules
    if not record.practice and shuffle.commitment != commitment(shuffle.secret):
        raise altered("shuffle", "the secret does not match the commitment")
    for field, digest in rec.header_digests(record).items():
        if record.header_digests.get(field) != digest:
            raise altered(field, "it does not match its digest in `header_digests`")
    _check_rules(rules, "opening.rules" if record.opening else "rules")
    if not record.practice and (shuffle.stacked or shuffle.dealer is not None):
        raise altered("shuffle", "only a practice table has stacked decks or a named dealer")
    if (shuffle.dealer or 0) >= rules.players or any(surplus(deck, rules.deck) for deck in shuffle.stacked):
        raise altered("shuffle", "the table has no such dealer, or the packs no such cards")


def _check_rules(rules: RuleSet, path: str, step: int | None = None) -> None:
    try:
        check_playable(rules)
    except BadRules as error:
        raise altered(path, str(error), step) from None


def setup_of(record: rec.Record) -> log.Created:
    """The first entry of a log that gives the record's game."""
    shuffle, opening = record.shuffle, record.opening or record
    return log.Created(
        opening.rules,
        opening.timing,
        shuffle.secret,
        practice=record.practice,
        decks=shuffle.stacked,
        dealer=shuffle.dealer,
        hosted=record.hosted,
    )


def _replay(record: rec.Record, written_steps: Iterable[Any]) -> rec.Record:
    recorder = rec.Recorder(record.table, setup_of(record), record.created_at)
    for seq, written in enumerate(written_steps, 1):
        step = convert(written, rec.RecordedStep, step=seq)
        if step.seq != seq:
            raise altered("", f"step {step.seq} stands in its place", seq)
        if getattr(step.input, "seat", 0) >= len(recorder.table.seats):
            raise altered("input.seat", "the table has no such seat", seq)
        if isinstance(step.input, ChangeSettings):
            _check_rules(step.input.rules, "input.rules", seq)
        try:
            made = recorder.apply(entry_of(step.input, recorder.table), step.at)
        except Refused as refusal:
            raise altered("", f"the table refuses its input: {refusal}", seq) from None
        except Duplicate:
            made = None
        if made is None:
            raise altered("", "its input does nothing at that time", seq)
        _compare(written, _as_written(made), "", seq)
    try:
        return recorder.finish()
    except rec.Unfinished:
        raise altered("", "it is missing, and the game is not over", len(recorder.steps) + 1) from None


def _as_written(part: object) -> Any:
    return msgspec.to_builtins(as_stored(part))


def _compare(written: Any, replayed: Any, path: str, step: int | None = None) -> None:
    """Raises at the first difference. Null and absent are the same."""
    if written == replayed:
        return
    if isinstance(written, dict) and isinstance(replayed, dict):
        for key in replayed | written:
            _compare(written.get(key), replayed.get(key), f"{path}.{key}" if path else key, step)
    elif isinstance(written, list) and isinstance(replayed, list | tuple):
        for index in range(max(len(written), len(replayed))):
            _compare(_item(written, index), _item(replayed, index), f"{path}[{index}]", step)
    elif step and path == "digest":
        raise altered("", "its time or its input does not match its digest", step)
    else:
        raise altered(path, f"the file has {_show(written)} where the game gives {_show(replayed)}", step)


def _item(items: list[Any] | tuple[Any, ...], index: int) -> Any:
    return items[index] if index < len(items) else None


def _show(value: Any) -> str:
    return "nothing" if value is None else f"{json.dumps(value, ensure_ascii=False):.80}"
