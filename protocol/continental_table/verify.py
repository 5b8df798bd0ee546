"""Checks a record by playing its inputs through the table and comparing all that comes out."""

import json
from typing import Any

import msgspec

from continental_protocol.errors import Refused
from continental_rules.cards import surplus
from continental_rules.shuffle import commitment
from continental_table import entries as log
from continental_table import record as rec
from continental_table.record_reading import BadRecord, altered, as_record, read_document
from continental_table.table import Duplicate

__all__ = ["BadRecord", "verify"]


def verify(data: bytes) -> rec.Record:
    """The record in a file. Raises `BadRecord`, naming the first step or field at fault, if anything was altered."""
    document = read_document(data)
    try:
        record = as_record(document)
        _check_header(record)
        replayed = _replay(record, document["steps"])
    except UnicodeEncodeError:
        raise altered("", "it holds text that is not Unicode") from None
    # The steps have been compared, and they are nearly all of the file.
    _compare(document | {"steps": []}, msgspec.to_builtins(msgspec.structs.replace(replayed, steps=[])), "")
    return replayed


def _check_header(record: rec.Record) -> None:
    shuffle, rules = record.shuffle, record.rules
    if not record.practice and shuffle.commitment != commitment(shuffle.secret):
        raise altered("shuffle", "the secret does not match the commitment")
    for field, digest in rec.header_digests(record).items():
        if record.header_digests.get(field) != digest:
            raise altered(field, "it does not match its digest in `header_digests`")
    if not record.practice and (shuffle.stacked or shuffle.dealer is not None):
        raise altered("shuffle", "only a practice table has stacked decks or a named dealer")
    if (shuffle.dealer or 0) >= rules.players or any(surplus(deck, rules.deck) for deck in shuffle.stacked):
        raise altered("shuffle", "the table has no such dealer, or the packs no such cards")


def _replay(record: rec.Record, written: list[Any]) -> rec.Record:
    shuffle = record.shuffle
    setup = log.Created(
        record.rules,
        record.timing,
        shuffle.secret,
        practice=record.practice,
        decks=shuffle.stacked,
        dealer=shuffle.dealer,
    )
    recorder = rec.Recorder(record.table, setup, record.created_at)
    for index, step in enumerate(record.steps):
        path = f"steps[{index}]"
        if step.seq != index + 1:
            raise altered(path, f"step {step.seq} stands in its place")
        if getattr(step.input, "seat", 0) >= record.rules.players:
            raise altered(f"{path}.input.seat", "the table has no such seat")
        try:
            made = recorder.apply(_entry_of(step.input), step.at)
        except Refused as refusal:
            raise altered(path, f"the table refuses its input: {refusal}") from None
        except Duplicate:
            made = None
        if made is None:
            raise altered(path, "its input does nothing at that time")
        _compare(written[index], msgspec.to_builtins(made), path)
    try:
        return recorder.finish()
    except rec.Unfinished:
        raise altered(f"steps[{len(record.steps)}]", "it is missing, and the game is not over") from None


def _entry_of(cause: rec.AnyInput) -> log.AnyEntry:
    """A seat's number stands in for the id of its player."""
    match cause:
        case rec.OwnMove(seat, move):
            return log.Moved(seat, move)
        case rec.BotMove(seat, move):
            return log.BotMoved(seat, move)
        case rec.Timeout(seat, move):
            return log.Overdue(seat, move)
        case rec.Tick():
            return log.Tick()
        case rec.Restart():
            return log.Restart()
        case rec.Join(seat, name, entropy):
            return log.Joined(str(seat), name, seat, entropy)
        case rec.ComeBack(seat):
            return log.Joined(str(seat), "", seat)
        case rec.Leave(seat):
            return log.Left(str(seat))
        case rec.AddBot(seat, level):
            return log.BotAdded(level, seat)


def _compare(written: Any, replayed: Any, path: str) -> None:
    """Raises at the first difference. Null and absent are the same."""
    if written == replayed:
        return
    if isinstance(written, dict) and isinstance(replayed, dict):
        for key in replayed | written:
            _compare(written.get(key), replayed.get(key), f"{path}.{key}" if path else key)
    elif isinstance(written, list) and isinstance(replayed, list | tuple):
        for index in range(max(len(written), len(replayed))):
            _compare(_item(written, index), _item(replayed, index), f"{path}[{index}]")
    elif path.endswith("].digest"):
        raise altered(path.removesuffix(".digest"), "its time or its input does not match its digest")
    else:
        raise altered(path, f"the file has {_show(written)} where the game gives {_show(replayed)}")


def _item(items: list[Any] | tuple[Any, ...], index: int) -> Any:
    return items[index] if index < len(items) else None


def _show(value: Any) -> str:
    return "nothing" if value is None else f"{json.dumps(value, ensure_ascii=False):.80}"
