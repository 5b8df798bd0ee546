"""One player in several browsers, and several players in one."""

from playwright.sync_api import expect

from tests.web.players import one_deal
from tests.web.visitor import PHONE

DEAL = one_deal("2C 4D 6S", "3C 5D 7S", then="KH 9H 4H", trios=1)


def name_field(visitor):
    return visitor.page.get_by_label("Your name").last


def test_a_new_name_keeps_the_seat_and_a_purge_of_storage_keeps_the_player(company, visit):
    player, _ = company("Hanna", "Bo", **DEAL)
    hanna = visit(player, **PHONE).open()
    name_field(hanna).fill("\u3164")
    hanna.page.keyboard.press("Enter")
    hanna.sees("1 to 32 visible characters")
    name_field(hanna).fill("Hanna B")
    hanna.page.keyboard.press("Enter")
    hanna.sit(player.table).shows("2C 4D 6S")
    player.until(lambda: {"type": "renamed", "name": "Hanna B"} in player.received)

    while not hanna.context.cookies():
        hanna.page.wait_for_timeout(50)
    hanna.page.evaluate("localStorage.clear()")
    hanna.page.route("**/players", lambda route: route.fulfill(status=503), times=1)
    hanna.page.reload()
    hanna.shows("2C 4D 6S")


def test_a_name_that_is_typed_on_the_start_page_counts_for_join(company, visit):
    (host,) = company("Ada", public=True, rules={"players": 7})
    guest = visit().open()
    name_field(guest).fill("Cy")
    guest.find(f"a[href='#table={host.table}']").click()
    guest.sees("Free seat")
    assert host.refresh().seats[1].name == "Cy"
    host.ask(type="leave", table=host.table)


def test_a_player_moves_to_a_phone_that_has_another_and_comes_back_by_the_key(company, newcomer, visit):
    player, _ = company("Hanna", "Bo", **DEAL)
    laptop = visit(player).open()
    laptop.press("Name and devices")
    laptop.button("Make a recovery key").dblclick()
    key = laptop.find(".secret").inner_text()
    laptop.press("I have saved it")
    laptop.press("Play on another device")
    expect(laptop.page.get_by_alt_text("QR code")).to_be_visible()
    link = laptop.page.get_by_label("Link for your own device").input_value()

    phone = visit(newcomer("<b>Cy"), **PHONE)
    phone.page.goto(link)
    phone.sees("This browser plays as <b>Cy, and the code signs in as Hanna")
    assert "code" not in phone.page.url
    phone.press("Stay as <b>Cy")
    expect(name_field(phone)).to_have_value("<b>Cy")
    phone.page.goto(f"{link}&table={player.table}")
    phone.button("Play as Hanna").dblclick()
    phone.shows("2C 4D 6S")
    laptop.sees("is now signed in")
    laptop.press("Done")

    other = laptop.find("dialog .row", has_text="Chrome").filter(has_not_text="This device")
    other.get_by_text("Sign out").click()
    laptop.find(".answers").get_by_text("Sign out").click()
    phone.sees("no longer signed in as Hanna")
    expect(name_field(phone)).to_have_value("<b>Cy")
    expect(other).to_have_count(0)

    phone.page.goto(link)
    phone.sees("That code does not work")
    phone.page.get_by_label("Code or recovery key").fill(f" {key.lower()} ")
    phone.press("Sign in")
    phone.press("Play as Hanna")
    expect(name_field(phone)).to_have_value("Hanna")
    phone.press("Name and devices")
    phone.press("Switch: <b>Cy")
    expect(name_field(phone)).to_have_value("<b>Cy")


def test_a_newcomer_signs_in_by_a_code_and_a_second_tab_follows(newcomer, visit):
    code = newcomer("Hanna").ask(type="link_device").code
    first = visit().open()
    second = first.second_tab().open()
    first.press("Played before?")
    first.page.get_by_label("Code or recovery key").fill(code)
    first.page.keyboard.press("Enter")
    expect(name_field(second)).to_have_value("Hanna")
    name_field(first).fill("Hanna B")
    first.press("Save")
    expect(name_field(second)).to_have_value("Hanna B")


def test_a_tab_that_hears_half_of_a_switch_does_not_undo_it(newcomer, visit):
    """A switch is two writes, and another tab can hear of the first before the second."""
    player, others = "localStorage['continental:/:player']", "localStorage['continental:/:otherPlayers']"
    bo, tab = newcomer("Bo"), visit(newcomer("Hanna")).open()
    tab.page.wait_for_function(f"() => JSON.parse({player}).player")
    writer = tab.second_tab().open("icon.svg")
    tab.page.evaluate(f"() => {{ heard = new Promise(done => addEventListener('storage', () => done({others}))) }}")
    writer.page.evaluate(f"{others} = `[${{{player}}}]`")
    assert "Hanna" in tab.page.evaluate("heard")
    writer.page.evaluate(f"kept => {player} = JSON.stringify(kept)", {"name": bo.name, "token": bo.token})
    expect(name_field(tab)).to_have_value("Bo")
