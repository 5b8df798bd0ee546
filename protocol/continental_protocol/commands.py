"""What clients send. Each command is defined in its topic's module, in `messages`."""

# ruff: noqa: F403, F405

from typing import TypeAlias

from continental_protocol.messages.base import *
from continental_protocol.messages.club import *
from continental_protocol.messages.coach import *
from continental_protocol.messages.company import *
from continental_protocol.messages.hosting import *
from continental_protocol.messages.league import *
from continental_protocol.messages.lists import *
from continental_protocol.messages.play import *
from continental_protocol.messages.players import *
from continental_protocol.messages.saved_rules import *
from continental_protocol.messages.tables import *
from continental_protocol.messages.tournaments import *
from continental_protocol.text import *
from continental_protocol.values import *

AnyCommand: TypeAlias = (
    PlayerCommand
    | TableCommand
    | HostCommand
    | CompanyCommand
    | Move
    | ListCommand
    | SavedRulesCommand
    | CoachCommand
    | LeagueCommand
    | TournamentCommand
    | ClubCommand
)
"""Any message from a client. `type` tells which."""
