"""The screens of the company pass axe-core, and fit a phone with large text and the longest names."""

from playwright.sync_api import expect

from tests.web.players import one_deal
from tests.web.visitor import PHONE

DEAL = one_deal("2C 4D 6S", "3C 5D 7S", "8C 9D TS", "JC QD KS", then="KH 9H 4H", trios=1)
TOO_WIDE = """() => [...document.querySelectorAll("html, dialog, .dialog-body, .panel, .bar, .strip")]
    .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.className || box.tagName)"""


def test_no_screen_has_a_serious_finding_or_is_cut_off(axe, company, newcomer, visit):
    host, guest, absent = company("W" * 32, "M" * 32, "مريم " * 6, hosted=True, **DEAL)
    absent.socket.close()
    ada, table = visit(host, color_scheme="dark", locale="es", **PHONE), host.table

    def check(shown, then=None):
        expect(ada.find(shown).last).to_be_visible()
        assert (ada.serious_findings(), ada.page.evaluate(TOO_WIDE)) == ([], []), shown
        if then:
            ada.page.keyboard.press(then)

    ada.open().enlarge_text()
    check(".my-game")
    ada.press("Nombre y dispositivos")
    check("dialog .row")
    ada.press("Jugar en otro")
    check(".qr img", then="Escape")
    ada.press("Crear una clave")
    check(".secret", then="Escape")
    ada.open(f"#code={newcomer('Ñ' * 32).ask(type='link_device').code}")
    check(".message .primary")

    ada.sit(table)
    guest.ask(type="say", table=table, text="x" * 200)
    check(".said bdi")
    host.ask(type="add_bot", table=table)
    host.ask(type="start", table=table)
    guest.ask(type="say", table=table, text="¿Quién reparte? " * 9)
    check(".strip button")
    ada.press("Chat")
    check("dialog .said", then="Escape")
    ada.press("Menú")
    check(".menu")
    ada.press("Jugadores")
    check("dialog .seat-row", then="Escape")
    guest.ask(type="pause", table=table)
    ada.press("Dejar la mesa")
    check(".answers")
