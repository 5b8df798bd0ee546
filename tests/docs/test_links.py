"""Every link in the manual leads somewhere, and so does every page that the code names."""

import re
import subprocess
from functools import cache

from tests.docs.pages import PAGES, ROOT
from tools.reference.markdown import anchor


@cache
def prose(page):
    return re.sub(r"^ *```.*?^ *```$", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


@cache
def anchors(page):
    return {anchor(heading) for heading in re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)}


def links(page):
    for link in re.findall(r"\]\(([^):\s]+)\)", prose(page)):
        path, _, fragment = link.partition("#")
        yield link, (page.parent / path).resolve() if path else page, fragment


def test_every_link_has_its_page_and_heading():
    broken = [
        f"{page.relative_to(ROOT)}: {link}"
        for page in PAGES
        for link, target, fragment in links(page)
        if not target.exists() or (fragment and fragment not in anchors(target))
    ]
    assert not broken, "\n".join(broken)


def test_every_page_is_linked_from_another():
    linked = {target for page in PAGES for _, target, _ in links(page) if target != page}
    assert [page for page in ROOT.glob("docs/**/*.md") if page not in linked] == []


def test_every_page_that_the_code_names_is_there():
    command = ["git", "grep", "-oIE", r"docs/[a-z/-]+\.md"]
    named = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout.splitlines()
    assert [line for line in named if not (ROOT / line.rpartition(":")[2]).exists()] == []
