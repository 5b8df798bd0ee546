"""Rule sets that a player has named, and that the server keeps for all of their devices."""

from typing import TypeAlias

from msgspec import Struct

from continental_protocol.messages.base import Command, Frame
from continental_protocol.messages.tables import RuleOptions
from continental_protocol.text import clean_text
from continental_rules.ruleset import RuleSet

MAX_SAVED_RULES = 20
MAX_RULES_NAME = 40


class NamedRules(Struct, gc=False):
    """One of a player's rule sets."""

    name: str
    """What the player calls it."""
    rules: RuleSet
    """Every rule in it, which can be sent as a table's `rules`."""


class SavedRules(Frame):
    """All of the player's rule sets."""

    rule_sets: list[NamedRules]
    """In the order of their names."""


class ListRules(Command):
    """Asks for your rule sets."""

    replies = (SavedRules,)


class SaveRules(Command):
    """Keeps a rule set under a name, in place of any whose name differs only in letter case. You can have 20."""

    replies = (SavedRules,)

    name: str
    """From 1 to 40 characters, with no control characters."""
    rules: RuleOptions
    """The house rules, as in `create_table`."""

    def __post_init__(self) -> None:
        self.name = clean_text(self.name, "name", MAX_RULES_NAME)


class DeleteRules(Command):
    """Deletes one of your rule sets, if it is there. Tables that play by it stay as they are."""

    replies = (SavedRules,)

    name: str
    """Its name, in any letter case."""

    def __post_init__(self) -> None:
        self.name = clean_text(self.name, "name", MAX_RULES_NAME)


SavedRulesCommand: TypeAlias = ListRules | SaveRules | DeleteRules
