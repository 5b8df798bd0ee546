"""What the server sends. Each frame is defined in its topic's module, in `messages`."""

# ruff: noqa: F403, F405

from typing import TypeAlias

from continental_protocol.messages.base import *
from continental_protocol.messages.club import *
from continental_protocol.messages.coach import *
from continental_protocol.messages.company import *
from continental_protocol.messages.league import *
from continental_protocol.messages.lists import *
from continental_protocol.messages.play import *
from continental_protocol.messages.players import *
from continental_protocol.messages.saved_rules import *
from continental_protocol.messages.tables import *
from continental_protocol.messages.tournaments import *

AnyFrame: TypeAlias = (
    PlayerFrame
    | TableFrame
    | CompanyFrame
    | PlayFrame
    | ListFrame
    | SavedRules
    | CoachFrame
    | LeagueFrame
    | TournamentFrame
    | ClubFrame
    | CommonFrame
)
"""Any message from the server. `type` tells which. Skip a frame of a `type` that you do not know."""
