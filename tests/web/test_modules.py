"""The page's modules, held against their Python counterparts."""

from typing import get_args

import pytest
from msgspec import to_builtins

from continental_bots import house
from continental_protocol.claims import LossReason
from continental_protocol.errors import Cause, Code, Limit
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from continental_rules.refusals import BadRules, Reason
from continental_rules.ruleset import RuleSet
from continental_rules.window import Bar


def test_each_language_covers_every_refusal_option_and_preset(modules):
    keys = """async ({LANGUAGES}) => (await Promise.all(Object.values(LANGUAGES).map(one => one.words()))).map(t => [
        t.reasons, t.errors, t.presets, t.rules.options, t.limits, t.lost, t.mayI.barred, t.levels, t.causes,
    ].map(Object.keys))"""
    languages = modules.run("./text", keys)
    assert len(languages) == 3
    for reasons, errors, presets, options, limits, losses, bars, levels, causes in languages:
        assert set(reasons) == set(Reason)
        assert set(errors) >= set(Code)
        assert set(presets) == set(PRESETS)
        assert {*options, "preset"} == set(RuleSet.__struct_fields__)
        assert [set(limits), set(losses), set(bars)] == [set(get_args(words)) for words in (Limit, LossReason, Bar)]
        assert set(causes) == set(get_args(Cause))
        assert set(levels) == set(house.LEVELS)


def test_a_refused_rule_set_is_explained_in_each_language(modules):
    def refusal(**options):
        with pytest.raises(BadRules) as refused:
            make_rules(options)
        return {
            "code": "bad_message",
            "message": f"rules: {refused.value}",
            "bad_rules": to_builtins(refused.value.fault),
        }

    messages = [
        refusal(hand_size=11, contracts=[{"straights": 3}], may_i="off"),
        refusal(players=8, packs=1),
        refusal(contracts=[{"trios": 3, "straights": 1}], last_deal_all_at_once=True),
        refusal(wilds=["twos"], jokers_per_pack=2),
    ]
    explained = """async ({chooseLanguage, explain, Refused}, messages) => {
        const all = [];
        for (const code of ["es", "sv"]) {
            await chooseLanguage(code);
            all.push(messages.map(message => explain(new Refused(message))));
        }
        return all;
    }"""
    spanish, swedish = modules.run("./text continental-client", explained, messages)
    assert "ronda 1 necesita 12 cartas, y una mano solo tiene 11" in spanish[0]
    assert "kräver 129 kort, och det finns bara 54" in swedish[1]
    assert [text for text in spanish + swedish if "rules:" in text] == []


def test_spanish_gives_the_reader_their_own_verb_and_nobody_else(modules):
    told = """async ({chooseLanguage, narrate}, seats) => {
        await chooseLanguage("es");
        return seats.map((_, seat) => narrate({type: "laid_down", seat}, {seats}, 0));
    }"""
    lines = modules.run("./text ./text/narration", told, [{"name": name} for name in ("Ana", "Bo", "Tú")])
    assert lines == ["Te bajaste", "Bo se bajó", "\u2068Tú\u2069 se bajó"]


def test_boxes_name_what_a_meld_lacks_and_only_that(modules):
    cases = {
        "4H 5H 6H 7H/3S 4S 6S 7S": [True, ["5S"]],
        "3S 4S 8S JK/JK QH KH AH": [["6S", "7S"], True],
        "TS QS KS AS/KH AH 2H 3H": [["JS"], "turns_corner"],
        "4H JK JK AD/3S 4S 6S": ["too_many_wilds", None],
    }
    boxes = """({boxesOf}, {cases, rules}) => cases.map(melds =>
        boxesOf(melds, {trios: 0, straights: 2}, rules).map(box => box.done ?? box.missing ?? box.reason ?? null))"""
    given = {"cases": [[meld.split() for meld in case.split("/")] for case in cases], "rules": to_builtins(RuleSet())}
    assert modules.run("./table/meld-boxes", boxes, given) == list(cases.values())


def test_a_muting_holds_in_every_tab_and_follows_its_player_and_not_the_seat(modules):
    story = """({Chat}) => {
        const step = (seq, event) => ({type: "update", seq, events: [event]});
        const open = (seq, missed) => {
            const chat = new Chat({id: "table"});
            chat.receive({type: "snapshot", seq, missed});
            return chat;
        };
        const steps = [step(1, {type: "player_joined", seat: 3}), step(2, {type: "table_changed", seats: [0, 2, 3]})];
        const tabs = [open(1), open(1)], muted = [];
        tabs[0].mute(3, true);
        muted.push(tabs[1].muted);
        for (const tab of tabs) tab.receive(steps[1]);
        muted.push(tabs[1].muted, open(2, steps).muted);
        return [...muted, open(3, [...steps, step(3, {type: "player_joined", seat: 2})]).muted];
    }"""
    assert modules.run("./table/chat", story) == [[3], [2], [2], []]


def test_a_game_that_an_outage_left_unrated_is_not_listed_as_won(modules):
    row = {"seat": 0, "totals": [5, 40], "result": {"places": [1, 2]}}
    rows = [row, row | {"away": [0]}, row | {"away": [0], "result": {"places": [1, 2], "unrated": [0]}}]
    assert modules.run("./start/recent-games", "({outcomeOf}, rows) => rows.map(outcomeOf)", rows) == [
        "You won",
        "A bot finished for you",
        "Place 1 of 2 · Not rated: a bot played during an outage",
    ]


def test_a_player_who_is_back_too_late_to_be_rated_is_told_during_the_game(modules):
    view = {"contest": "ladder:people", "result": {"unrated": [0]}}
    news = "({contestNews}, view) => [0, 1, undefined].map(seat => contestNews({session: {seat}, view})?.text ?? null)"
    assert modules.run("./league/table-news", news, view) == ["Not rated: a bot played during an outage", None, None]
