"""The page's rule sets, held against the server's."""

import random
import tomllib

from msgspec import to_builtins

from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from continental_table.record import build_record, encode_record
from tests.support.games import random_game, random_newer_options
from tests.web.modules import AUDIT

ALL_PRESETS = to_builtins({name: make_rules({"preset": name}) for name in PRESETS})
CHOICE = "./rules/choice ./rules/sharing"


def test_a_rule_set_is_the_same_as_a_choice_a_link_and_a_file(modules):
    chance = random.Random(1)
    given = [random_newer_options(chance) | {"preset": preset} for preset in PRESETS for _ in range(2)]
    given += [{"preset": "spanish", "hand_size": 13}, {"preset": "shanghai_ten", "claims_per_deal": None, "packs": 3}]
    given.append({"preset": "spanish", "hand_size": 13, "contracts": ALL_PRESETS["spanish"]["contracts"]})
    rule_sets = list(map(make_rules, given))
    forms = """({choiceOf, rulesOf, linkIdOf, readLinkId, tomlOf}, [presets, all]) => all.map(rules => {
        const choice = choiceOf(rules, presets, "Zoë’s 🃏");
        return [rulesOf(choice, presets), readLinkId(`${linkIdOf(choice)}.`), tomlOf(choice)];
    })"""
    answers = modules.run(CHOICE, forms, [ALL_PRESETS, to_builtins(rule_sets)])
    for rules, (shown, link, toml) in zip(rule_sets, answers, strict=True):
        assert make_rules(shown) == make_rules(link["options"]) == make_rules(tomllib.loads(toml)) == rules
        assert link["name"] == "Zoë’s 🃏"


def test_looking_at_other_games_keeps_ones_own_options(modules):
    tour = """({withPreset, withRules, withDealCount, replaced}, presets) => {
        let own = withRules({preset: "continental", overrides: {}}, {turn_corner: true, players: 5}, presets);
        own = withDealCount(own, 3, presets);
        const saved = replaced(own, {preset: "continental", overrides: {players: 5, packs: 4}, name: "Ours"});
        const other = withPreset(withPreset(own, "shanghai_ten", presets), "carioca", presets);
        return [own, other, withPreset(other, "continental", presets), withPreset(saved, "continental", presets)];
    }"""
    own, other, *back = (choice["overrides"] for choice in modules.run(CHOICE, tour, ALL_PRESETS))
    assert back == [own, own]
    assert other.keys() == {"players", "contracts"}


def test_a_games_own_words_leave_no_other_and_change_no_name(modules):
    texts = """async ({LANGUAGES, reworded}, rules) =>
        (await Promise.all(Object.values(LANGUAGES).map(one => one.words())))
        .map(({ownWords, ...t}) => reworded(t, ownWords))
        .map(t => [
            [t.table, t.mayI, t.options, t.editor, t.reasons, t.rules.general]
                .flatMap(Object.values).filter(text => typeof text === "string").join(" ") +
                Object.values(t.rules.options).map(sentence => sentence(rules)).join(" "),
            t.contract(rules.contracts[8]),
            t.log.discarded("May I trio", "x"),
        ])"""
    english, spanish, swedish = modules.run("./text ./text/own-words", texts, ALL_PRESETS["shanghai_ten"])
    assert [english[1], spanish[1], swedish[1]] == [
        "3 sets of 3 and 1 run of 5",
        "3 tríos de 3 y 1 escalera de 5",
        "3 trissar på 3 och 1 stege på 5",
    ]
    for everything, _, with_name in (english, spanish, swedish):
        assert [word for word in ("may i ", "may i?", "trio", "straight") if word in everything.lower()] == []
        assert with_name.startswith("May I trio")


def test_boxes_follow_the_sizes_of_the_contract(modules):
    cases = [
        ("3H 4H 5H 6H/", False, [[7, None], [3, None]]),
        ("3H 4H 5H/3S 4S 5S 6S 7S 8S 9S", False, [[3, True], [7, True]]),
        ("3S 4S 5S 6S 7S 8S 9S/3H 4H 5H 6H", True, [[7, True], [3, "extra_cards"]]),
    ]
    boxes = """({boxesOf}, [rules, cases]) => cases.map(([melds, exact]) =>
        boxesOf(melds.split("/").map(meld => meld.split(" ").filter(Boolean)), rules.contracts[0], rules, exact)
            .map(box => [box.size, box.done ?? box.reason ?? null]))"""
    rules = to_builtins(make_rules({"contracts": ["a run of 7 and a run of 3"]}))
    assert modules.run("./table/meld-boxes", boxes, [rules, cases]) == [case[-1] for case in cases]


def test_the_audit_follows_the_newer_rules_and_notices_another_contract(modules):
    games = [random_game(seed, rules=random_newer_options(random.Random(seed), deals=1)) for seed in range(3)]
    games.append(random_game(1, rules={"hand_size": 5, "contracts": ["a set of 4"], "last_card": "lay_off"}))
    texts = [encode_record(build_record(game.table.id, game.log)).decode() for game in games]
    head, _, tail = texts[-1].rpartition('"size":4')
    audits = "({audit, readRecord}, texts) => texts.map(text => audit(readRecord(text), {}))"
    *honest, altered = modules.run(AUDIT, audits, [*texts, f'{head}"size":3{tail}'])
    assert [audit["passed"] for audit in honest] == [True] * 4
    assert altered["wrongPlay"] == 1


def test_the_table_of_points_has_every_card_in_the_deck_once(modules):
    rule_sets = [make_rules(options) for options in ({"preset": "shanghai"}, {"wilds": [], "points": {"7": 50}})]
    shanghai, no_jokers = modules.run(
        "./rules/points", "({pointRows}, all) => all.map(pointRows)", to_builtins(rule_sets)
    )
    assert shanghai == [["Joker, Red ace, Black ace, 2", "15"], ["J, Q, K", "10"], ["3, 4, 5, 6, 7, 8, 9, 10", "5"]]
    assert no_jokers == [["7", "50"], ["Red ace, Black ace", "20"], ["J, Q, K", "10"], ["Other cards", "face value"]]
