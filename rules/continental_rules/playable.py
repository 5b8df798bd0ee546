"""Judges whether a game can be played by a rule set. Decoding a `RuleSet` does not, so that clients read any table."""

from continental_rules.cards import RANKS, SUITS
from continental_rules.melds import MAX_STRAIGHT
from continental_rules.refusals import BadRules, RulesReason
from continental_rules.ruleset import MAX_DEALS, Contract, RuleSet

MIN_STOCK_PER_PLAYER = 4
MAX_CONTRACT_CARDS = 2 * len(RANKS)
# These keep the search for a lay-down quick. A contract is large if it states sizes, or takes over `LARGE` cards.
MAX_STRAIGHTS = 4
MAX_MELDS_ALL_AT_ONCE = 3  # unless all are trios
LARGE = 21
MAX_STRAIGHTS_IF_LARGE = 3
MAX_MELDS_IF_LARGE = 5


def check_playable(rules: RuleSet) -> None:
    """Raises `BadRules` unless every deal's contract can be laid down, and somebody can then go out."""
    check_deal_count(len(rules.contracts))
    if rules.jokers_per_pack and "jokers" not in rules.wilds:
        advice = "add it to `wilds` or set `jokers_per_pack` to 0"
        raise BadRules("tame_jokers", f"a joker that is not wild fits no meld: {advice}", option="wilds")
    for deal in range(1, len(rules.contracts) + 1):
        _check_contract(rules.contract(deal), deal, rules.all_at_once(deal))
        _check_reach(rules, deal)
        _check_deck(rules, deal)


def check_deal_count(deals: int) -> None:
    if not 1 <= deals <= MAX_DEALS:
        message = f"`contracts` lists {deals} deals; a game has 1 to {MAX_DEALS}"
        raise BadRules("deal_count", message, option="contracts", least=1, most=MAX_DEALS)


def check_contract_size(cards: int, deal: int) -> None:
    if cards > MAX_CONTRACT_CARDS:
        message = f"the contract of deal {deal} takes over {MAX_CONTRACT_CARDS} cards: shorten it in `contracts`"
        raise BadRules("contract_too_big", message, deal=deal, most=MAX_CONTRACT_CARDS)


def _check_contract(contract: Contract, deal: int, all_at_once: bool) -> None:
    check_contract_size(contract.size, deal)
    melds, asks = contract.trios + contract.straights, f"deal {deal} in `contracts`"
    if not melds:
        raise BadRules("no_melds", f"{asks} has no melds: ask for at least one trio or straight", deal=deal)
    if contract != Contract.of(contract.parts):
        raise BadRules("bad_value", f"{asks} has counts that are not those of its `melds`", deal=deal)
    large = bool(contract.melds) or contract.size > LARGE
    if contract.straights > (most := MAX_STRAIGHTS_IF_LARGE if large else MAX_STRAIGHTS):
        message = f"{asks} asks for {contract}; {most} straights is the most in such a contract"
        raise BadRules("too_many_straights", message, deal=deal, most=most)
    if large and melds > MAX_MELDS_IF_LARGE:
        message = f"{asks} asks for {contract}; {MAX_MELDS_IF_LARGE} melds is the most in such a contract"
        raise BadRules("too_many_melds", message, deal=deal, most=MAX_MELDS_IF_LARGE)
    if all_at_once and contract.straights and melds > MAX_MELDS_ALL_AT_ONCE:
        raise BadRules(
            "too_many_at_once",
            f"deal {deal} is laid all at once, so it takes only trios, or at most {MAX_MELDS_ALL_AT_ONCE} melds, "
            f"not {contract}",
            deal=deal,
            most=MAX_MELDS_ALL_AT_ONCE,
        )


def _check_reach(rules: RuleSet, deal: int) -> None:
    """Only claims make a hand grow, so after the draw it has one of a few sizes. One of them has to serve."""
    contract, hand = rules.contract(deal), rules.cards_dealt(deal)
    limits = rules.claim_limit(deal), rules.claims_per_game, MAX_CONTRACT_CARDS
    claims = min(limit for limit in limits if limit is not None)
    # Of two players, the one who is out of turn has always just discarded.
    unclaimable = rules.may_i != "off" and claims > 0 and rules.players == 2 and not rules.discarder_may_claim
    if rules.may_i == "off" or unclaimable:
        claims = 0
    sizes = [hand + won * (1 + rules.penalty_cards) for won in range(claims + 1)]
    if sizes[-1] + 1 < contract.size + rules.cards_kept(deal):
        needs = f"the contract of deal {deal}, {contract}, takes {contract.size} cards and a hand has {hand}"
        if unclaimable:
            message = f"{needs}, and of two players neither may claim: allow `discarder_may_claim`, or deal more cards"
        elif claims:
            message = f"{needs}, or {sizes[-1]} after all its claims: allow more claims, deal more cards or shorten it"
        else:
            message = f"{needs}, with no claims to make it grow: allow claims, raise `hand_size` or shorten it"
        reason: RulesReason = "no_claims_for_two" if unclaimable else "out_of_reach"
        raise BadRules(reason, message, deal=deal, needed=contract.size, most=sizes[-1])
    if not any(_can_go_out(rules, deal, size + 1 - contract.size) for size in sizes):
        raise BadRules(
            "no_way_out",
            f"nobody could go out in deal {deal}, since with {hand} cards dealt {contract} always leaves cards "
            "that cannot be played: change its `hand_size` or `all_at_once`",
            deal=deal,
        )


def _can_go_out(rules: RuleSet, deal: int, spare: int) -> bool:
    """Whether a hand can be emptied that holds, after the draw, so many cards more than the contract takes."""
    contract, plan = rules.contract(deal), rules.contracts[deal - 1]
    room = MAX_STRAIGHT * contract.straights - contract.size
    if spare < rules.cards_kept(deal):
        return False
    if rules.all_at_once(deal):
        # `last_deal_all_at_once` has always taken any hand size with the usual melds, and stored games rely on that.
        return bool(contract.trios) or spare <= room or not (plan.melds or plan.all_at_once)
    if rules.last_card == "lay_off" and spare == 1:  # that card has to be melded in the same turn
        return bool(contract.trios or room) and (rules.extra_cards or rules.lay_off == "same_turn")
    return bool(contract.trios or room) or spare <= 1


def _check_deck(rules: RuleSet, deal: int) -> None:
    contract, hand = rules.contract(deal), rules.cards_dealt(deal)
    needed = rules.players * max(hand + MIN_STOCK_PER_PLAYER, contract.size + 1) + 1
    if needed > len(rules.deck):
        raise BadRules(
            "too_few_cards",
            f"too few cards: {rules.players} hands of {hand}, an upcard and a stock take {needed}, and "
            f"there are {len(rules.deck)}: raise `packs`, or lower `players` or `hand_size`",
            deal=deal,
            needed=needed,
            most=len(rules.deck),
        )
    of_a_rank = len(SUITS) * rules.packs
    large = [part.size for part in contract.parts if part.kind == "trio" and part.size > of_a_rank]
    wilds = sum(card in rules.wild_cards for card in rules.deck)
    if sum(large) - of_a_rank * len(large) > wilds or any(size - of_a_rank > rules.most_wilds(size) for size in large):
        message = f"the deck has too few cards of a rank for {contract} in deal {deal}: raise `packs`"
        raise BadRules("too_few_of_a_rank", message, deal=deal, most=of_a_rank)
