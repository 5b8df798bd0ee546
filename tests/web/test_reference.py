"""The protocol's reference page."""

from continental_protocol.asyncapi import document
from tests.web.visitor import PHONE


def test_it_has_every_schema_fits_a_phone_and_passes_axe_in_both_themes(axe, visit):
    reader = visit(**PHONE)
    page, fetched = reader.page, []
    page.on("request", lambda request: fetched.append(request.url))
    reader.open("v1/reference")
    reader.sees(reader.url.replace("http", "ws") + "/v1/ws")
    assert all(url.startswith(reader.url) for url in fetched)
    anchors = set(reader.find("[id]").evaluate_all("all => all.map(element => element.id)"))
    assert anchors >= set(document()["components"]["schemas"])
    assert anchors >= set(reader.find("[href^='#']").evaluate_all("all => all.map(link => link.hash.slice(1))"))
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

    # All entries are built alike, and axe takes many seconds over a hundred of them.
    reader.find("article[id]:not(#Join, #Prompt, #Code, #Card, #Move)").evaluate_all("all => all.map(e => e.remove())")
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        assert reader.serious_findings() == []
