"""A table with a `going_out_bonus`, and its record."""

import gzip

from playwright.sync_api import expect

from tests.web.modules import AUDIT
from tests.web.players import one_deal
from tests.web.visitor import PHONE, ROOT


def test_a_host_chooses_a_bonus_and_the_table_has_it(visit, newcomer):
    host = visit(newcomer("Ada"), locale="sv-SE", **PHONE).open()
    host.find(".settings").click()
    host.page.get_by_label("Bonus för att").select_option("−25")
    host.press("Klar")
    host.press("Bjud in")
    host.sees("går ut i samma tur får −25 poäng")


def test_the_rules_and_the_result_show_the_bonus_and_the_record_checks_out(staged):
    options = one_deal("7C 7D 2S", "3C 5D KS", then="7S", trios=1, going_out_bonus=10)
    ada, _, _ = staged(options, **PHONE)
    ada.press("Rules")
    ada.sees("going out in one turn scores −10")
    ada.page.keyboard.press("Escape")
    ada.press("Take")
    ada.press("Show lay-down")
    ada.press("Lay down")
    ada.sees("You are down")
    ada.discard("2S")
    ada.sees("Lowest total: -10 points")
    expect(ada.find(".standings .gain")).to_have_text(["-10", "+18"])
    ada.find("summary", has_text="Practice table").click()
    ada.sees("The record matches its own digest")


def test_the_page_finds_the_digest_of_each_version_and_misses_it_after_a_change(modules):
    released = [gzip.decompress(path.read_bytes()) for path in (ROOT / "tests/release/records").iterdir()]
    texts = [data.decode() for data in (*released, (ROOT / "tests/vectors/record-2.json").read_bytes())]
    check = """async ({audit, readRecord}, texts) => {
        return texts.map(readRecord).map(record => [record, {...record, winners: [7]}].map(r => audit(r, {}).passed));
    }"""
    assert modules.run(AUDIT, check, texts) == [[True, False]] * len(texts)
