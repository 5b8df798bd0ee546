"""The page's check of a record, on whole games and on every small forgery of one."""

import json
import random

from continental_table.record import build_record, encode_record
from tests.support.games import random_game, random_options
from tests.support.hosted_games import hosted_game
from tests.web.modules import AUDIT
from tests.web.visitor import ROOT

# Each forgery gets a fresh digest, as a forger would give it.
UNNOTICED = """async ({audit, digestOf}, record) => {
    const CARDS = ["card", "wild", "upcard", "cards", "hands", "decks"];
    const NUMBERS = ["points", "totals", "scores", "winners", "out"];
    const [tried, unnoticed] = [new Set(), []];
    const forge = (holder, key, field, place) => {
        const value = holder[key];
        if (typeof value === "object" && value) {
            for (const inner of Object.keys(value)) {
                forge(value, inner, Array.isArray(value) ? field : inner, value.type ?? place);
            }
        } else if (CARDS.includes(field) || NUMBERS.includes(field)) {
            holder[key] = CARDS.includes(field) ? (value === "2C" ? "3C" : "2C") : value ? value - 1 : 1;
            tried.add(`${place}.${field}`);
            const {wrongDeal, wrongPlay} = audit(record, {});
            if (wrongDeal === undefined && !wrongPlay) unnoticed.push([holder, key]);
            holder[key] = value;
        }
    };
    for (const step of record.steps) forge(step, "events");
    for (const field of ["scores", "totals", "winners"]) forge(record, field, field, "record");
    record.winners = record.steps.at(-1).events.at(-1).winners = [(record.winners[0] + 1) % 3];
    const stolenWin = audit({...record, digest: digestOf(record)}, {});
    return {tried: [...tried], unnoticed: unnoticed.length, stolenWin: stolenWin.passed};
}"""


def test_honest_games_pass_under_any_rules(modules):
    games = [random_game(seed, rules=random_options(random.Random(seed))) for seed in range(12)]
    games += map(hosted_game, range(6))
    texts = [encode_record(build_record(game.table.id, game.log)).decode() for game in games]
    texts += [(ROOT / "tests/vectors" / name).read_text(encoding="utf-8") for name in ("record.json", "record-2.json")]
    assert all(
        any(f'"{kind}"' in text for text in texts) for kind in ("swapped", "laid_off", "stock_turned", "opening")
    )
    check = """async ({audit, readRecord}, texts) => {
        return texts.map(text => audit(readRecord(text), {})).filter(({passed}) => !passed);
    }"""
    assert modules.run(AUDIT, check, texts) == []


def test_any_one_card_score_or_winner_that_is_changed_fails(modules):
    record = json.loads((ROOT / "tests/vectors/record.json").read_bytes())
    found = modules.run(AUDIT, UNNOTICED, record)
    assert set(found["tried"]) >= {"drew.card", "discarded.card", "laid_down.cards", "deal_ended.hands"}
    assert set(found["tried"]) >= {"deal_ended.points", "game_ended.winners", "record.scores"}
    assert (found["unnoticed"], found["stolenWin"]) == (0, False)
