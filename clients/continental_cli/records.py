"""Finds the records that a command is given as files, folders or links."""

import os
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import typer

from continental_cli import connecting
from continental_cli.failure import Failure

if TYPE_CHECKING:
    from continental_client import LeaguePages
    from continental_protocol.result import GameOutcome
    from continental_table.record import Record

_Answer = TypeVar("_Answer")

RECORD_HELP = "A finished game: its record's file, or its link."
RECORDS_HELP = "Finished games: records' files, folders of them, or links."
TABLE_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_LINK = re.compile(r"\s*<?((https?|wss?)://|[^#]*#(table|replay|watch)=)", re.IGNORECASE)
_TABLE_IN_LINK = re.compile(r"(.*?)(?:#(?:table|replay|watch)=|/v1/tables/)([\w-]{1,64})", re.ASCII)


class RecordSource(NamedTuple):
    """One record, by the name to show for it. A link has no `file`. The methods raise `Failure`."""

    name: str
    file: Path | None

    def read(self) -> bytes:
        from continental_table.record_reading import MAX_RECORD_BYTES

        if not self.file:
            return _fetch(self.name, lambda pages, table: pages.record(table))
        try:
            with self.file.open("rb") as opened:
                return opened.read(MAX_RECORD_BYTES + 1)
        except OSError as error:
            raise Failure(f"cannot read {self.name}: {error.strerror}") from None

    def verified(self) -> "Record":
        from continental_table.verify import BadRecord, verify

        try:
            return verify(self.read())
        except BadRecord as error:
            raise Failure(f"{self.name}: {error}") from None

    def result(self) -> "GameOutcome | None":
        """Only a server knows who forfeited, and one of an earlier release does not say."""
        with suppress(Failure):
            return None if self.file else _fetch(self.name, lambda pages, table: pages.result(table))
        return None

    def notes(self, record: "Record") -> dict[int, str]:
        """The game can be shown without them, so a bad file of notes is only reported."""
        from continental_bots.notes_file import BadNotes, read_notes

        try:
            return read_notes(self.file, record) if self.file else {}
        except BadNotes as error:
            typer.echo(f"continental: the notes are left out: {error}", err=True)
            return {}


def is_link(word: str) -> bool:
    return bool(_LINK.match(word)) and not os.path.exists(word)


def one_record(word: str) -> RecordSource:
    if os.path.isdir(word):
        raise Failure(f"{word} is a folder: name one of the records in it")
    return RecordSource(word, None if is_link(word) else Path(word))


def find_records(words: list[str]) -> Iterator[RecordSource]:
    """A folder gives the `.json` files in it and below it, in order."""
    from continental_bots.positions.recorded import records_in
    from continental_cli.narration import plain

    for word in words:
        if not os.path.isdir(word):
            yield one_record(word)
            continue
        is_empty = True
        try:
            for file in records_in(Path(word)):
                is_empty = False
                yield RecordSource(plain(str(file)), file)
        except OSError as error:
            raise Failure(f"cannot read {error.filename}: {error.strerror}") from None
        if is_empty:
            raise Failure(f"{word} holds no record, which is a .json file")


def _fetch(link: str, ask: Callable[["LeaguePages", str], Awaitable[_Answer]]) -> _Answer:
    from continental_cli.members import pages_of
    from continental_client import Refused

    if not (found := _TABLE_IN_LINK.match(link)):
        raise Failure(f"{link[:100]} names no game: a game's link ends in #table=ID or #replay=ID")
    server, received = connecting.locate(None, found[1]).server, []

    async def fetch() -> None:
        pages = await pages_of(server)
        try:
            received.append(await connecting.patiently(lambda: ask(pages, found[2])))
        except Refused as refusal:
            raise Refused(refusal.code, f"{link}: {refusal.message}", cause=refusal.cause) from None

    connecting.run(fetch())
    return received[0]
