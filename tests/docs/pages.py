"""The code in the documentation."""

import re

from tests.docs.node import ROOT

EXAMPLES = ROOT / "examples"


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", read(page), re.MULTILINE | re.DOTALL)
