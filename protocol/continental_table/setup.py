"""A table's settings: turns a `create_table` command into the first entry of a log."""

from msgspec.structs import asdict, replace

from continental_protocol.codecs import check_nesting
from continental_protocol.commands import CreateTable, RuleOptions, TimingOptions
from continental_protocol.errors import Code, Refused
from continental_protocol.view import Timing
from continental_rules.cards import Card, surplus
from continental_rules.options import make_rules
from continental_rules.refusals import BadRules
from continental_rules.ruleset import RuleSet
from continental_rules.shuffle import secret_of_seed
from continental_table.entries import Created


def first_entry(
    command: CreateTable, secret: str, creator: str = "", rematch: str = "", default_rules: RuleSet | None = None
) -> Created:
    """`secret` is fresh randomness, which a `seed` replaces."""
    rules = default_rules if default_rules and command.rules is None else rules_of(command.rules)
    decks = tuple(tuple(deck or ()) for deck in command.decks or ())
    check_practice(rules, decks, command.dealer)
    practice = any(option is not None for option in (command.seed, command.decks, command.dealer))
    return Created(
        rules=rules,
        timing=timing_of(command.timing, Timing()),
        secret=secret if command.seed is None else secret_of_seed(command.seed),
        creator=creator,
        public=bool(command.public) and not practice,
        practice=practice,
        decks=decks,
        dealer=command.dealer,
        rematch=rematch,
        hosted=bool(command.hosted),
    )


def rules_of(options: RuleOptions | None) -> RuleSet:
    check_nesting(options)
    try:
        return make_rules(options)
    except BadRules as error:
        raise Refused(Code.BAD_MESSAGE, f"rules: {error}", bad_rules=error.fault) from None


def timing_of(options: TimingOptions | None, others: Timing) -> Timing:
    clocks = asdict(options) if options else {}
    return replace(others, **{name: value for name, value in clocks.items() if value is not None})


def check_practice(rules: RuleSet, decks: tuple[tuple[Card, ...], ...], dealer: int | None) -> None:
    """Refuses stacked decks, or a named dealer, that these rules have no place for."""
    if len(decks) > len(rules.contracts):
        raise Refused(Code.BAD_MESSAGE, f"`decks` has {len(decks)} lists for {len(rules.contracts)} deals")
    for deal, deck in enumerate(decks, 1):
        if extra := surplus(deck, rules.deck):
            card = extra[0]
            raise Refused(
                Code.BAD_MESSAGE,
                f"`decks` has {deck.count(card)} of {card} for deal {deal}; the packs hold {rules.deck.count(card)}",
            )
    if dealer is not None and dealer >= rules.players:
        raise Refused(Code.BAD_MESSAGE, f"`dealer` must be a seat from 0 to {rules.players - 1}")
