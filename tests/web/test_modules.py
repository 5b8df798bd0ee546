"""The page's modules, held against their Python counterparts."""

import filecmp
import random
import subprocess

import msgspec
import pytest

from continental_protocol.errors import Code
from continental_rules.options import make_rules
from continental_rules.presets import PRESETS
from continental_rules.refusals import Reason
from continental_rules.ruleset import RuleSet
from continental_rules.search import find_contract
from tests.web.conftest import require
from tests.web.players import catch_up
from tests.web.visitor import ROOT

HOUSE_RULES = {
    "players": 3,
    "packs": 1,
    "wilds": ["jokers", "twos"],
    "swap_wilds": "any",
    "turn_corner": True,
    "may_i": "seat_order",
    "penalty_cards": 2,
    "stock": "reshuffled",
    "contracts": [{"trios": 1, "straights": 1, "hand_size": 10}, {"straights": 2, "hand_size": 11}] * 2,
}


@pytest.mark.parametrize(("rules", "rare"), [({}, "may_i_granted"), (HOUSE_RULES, "swapped")], ids=["plain", "house"])
def test_the_mirror_equals_the_servers_snapshots_over_a_whole_game(company, visit, rules, rare):
    players = company(*"ABCD"[: rules.get("players", 4)], rules=rules, seed=3, timing={"pause_ms": 0})
    first = players[0]
    while not first.view.winners:
        catch_up(players)
        if mover := next((player for player in players if player.asked != "wait"), None):
            mover.play_as_a_bot()
            first.refresh()
        elif not first.view.winners:
            first.receive()

    frames = [frame for frame in first.received if frame["type"] in ("snapshot", "update")]
    assert rare in {event["type"] for frame in frames for event in frame.get("events", ())}
    follow = """({applyEvent}, text) => {
        const [{view}, ...frames] = JSON.parse(text);
        const byKey = ([a], [b]) => a.localeCompare(b);
        const fields = value => Object.entries(value).filter(([, item]) => item !== undefined).sort(byKey);
        const sorted = (_, value) => value?.constructor === Object ? fields(value) : value;
        let compared = 0;
        for (const frame of frames) {
            for (const event of frame.events ?? []) applyEvent(view, event, 0);
            if (!frame.view) continue;
            if (JSON.stringify(view, sorted) !== JSON.stringify(frame.view, sorted)) return [view, frame.view];
            compared += 1;
        }
        return compared;
    }"""
    compared = visit().open().run("game/mirror.js", follow, msgspec.json.encode(frames).decode())
    assert compared == sum(frame["type"] == "snapshot" for frame in frames) - 1 > 100


def test_the_hint_says_ready_when_the_engine_finds_the_contract(visit):
    chance, cases, expected = random.Random(1), [], []
    for preset in ("continental", "spanish", "contract", "carioca"):
        rules = make_rules({"preset": preset})
        for deal in [*range(1, 8)] * 5:
            hand = chance.sample(rules.deck, chance.randint(12, 24))
            cases.append(msgspec.to_builtins([hand, rules.contract(deal), rules]))
            expected.append(find_contract(hand, rules.contract(deal), rules) is not None)
    page = visit().open()
    count = "({cardsShort}, cases) => JSON.parse(cases).map(given => cardsShort(...given))"
    assert [short == 0 for short in page.run("game/hints.js", count, msgspec.json.encode(cases).decode())] == expected
    assert 20 < sum(expected) < len(expected) - 20

    hands = ["7C 7D 4H 5H 7H", "7C 7D 4H 5H 7H JK", "JK JK JK JK 2C"]
    cases = [[hand.split(), {"trios": 1, "straights": 1}, make_rules()] for hand in hands]
    assert page.run("game/hints.js", count, msgspec.json.encode(cases).decode()) == [2, 1, 3]


def test_both_languages_cover_every_refusal_option_and_preset(visit):
    keys = """({LANGUAGES}) => Object.values(LANGUAGES).map(
        t => [t.reasons, t.errors, t.presets, t.rules.options].map(Object.keys))"""
    languages = visit().open().run("text/index.js", keys)
    assert len(languages) == 2
    for reasons, errors, presets, options in languages:
        assert set(reasons) == set(Reason)
        assert set(errors) >= set(Code)
        assert set(presets) == set(PRESETS)
        assert {*options, "preset"} == set(RuleSet.__struct_fields__)


def test_the_vendored_files_are_those_of_the_pinned_packages(tmp_path):
    require((ROOT / "node_modules/preact").exists(), "the vendored files are not checked: run `npm install`")
    subprocess.run(["sh", ROOT / "clients/web/vendor.sh", tmp_path], check=True)
    shipped = ROOT / "clients/web/continental_web/static/vendor"
    names = {path.relative_to(top) for top in (shipped, tmp_path) for path in top.rglob("*") if path.is_file()}
    assert filecmp.cmpfiles(shipped, tmp_path, names, shallow=False)[1:] == ([], [])
