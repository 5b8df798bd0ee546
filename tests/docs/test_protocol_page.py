"""The protocol's page keeps up with the message types."""

import re
from typing import get_args

import pytest

from continental_protocol.claims import LossReason, LostClaim
from continental_protocol.commands import AnyCommand, Emote, type_of
from continental_protocol.errors import Cause, Close, Code, Limit
from continental_protocol.events import AnyEvent
from continental_protocol.frames import AnyFrame, GameRow, Prompt, TableRow
from continental_protocol.view import SeatView, Timing, View
from continental_rules.melds import Meld
from continental_rules.refusals import Reason
from continental_rules.window import Bar, Window
from tests.docs.pages import read

PAGE = read("docs/clients/protocol.md") + read("docs/clients/league-protocol.md")
MESSAGES = [*get_args(AnyCommand), *get_args(AnyFrame), *get_args(AnyEvent)]


def named_in(text):
    return set(re.findall(r"`(\w+)[?:`]", text))


def test_every_message_field_and_error_is_named():
    parts = [*MESSAGES, View, SeatView, Timing, Window, Meld, Prompt, TableRow, GameRow, LostClaim]
    fields = [field for part in parts for field in part.__struct_fields__]
    words = [word for kind in (Bar, LossReason, Limit, Cause, Emote) for word in get_args(kind)]
    assert {*map(type_of, MESSAGES), *fields, *words, *Code, *Reason} <= named_in(PAGE)
    assert all(f"| {code.value} |" in PAGE for code in Close)


@pytest.mark.parametrize("event", get_args(AnyEvent), ids=type_of)
def test_each_events_row_lists_its_fields(event):
    row = re.search(rf"^\| `{type_of(event)}` \|(.*?)\|", PAGE.partition("## Events")[2], re.MULTILINE)
    only_in_records = {"hands"} if type_of(event) == "deal_started" else set()
    assert named_in(row[1]) == set(event.__struct_fields__) - only_in_records
