"""The page's modules, held against their Python counterparts."""

import filecmp
import subprocess
from typing import get_args

from continental_bots import house
from continental_protocol.claims import LossReason
from continental_protocol.errors import Code, Limit
from continental_rules.presets import PRESETS
from continental_rules.refusals import Reason
from continental_rules.ruleset import RuleSet
from continental_rules.window import Bar
from tests.web.conftest import require
from tests.web.visitor import ROOT


def test_each_language_covers_every_refusal_option_and_preset(visit):
    keys = """({LANGUAGES}) => Object.values(LANGUAGES).map(t => [
        t.reasons, t.errors, t.presets, t.rules.options, t.limits, t.lost, t.mayI.barred, t.levels,
    ].map(Object.keys))"""
    languages = visit().open().run("text/index.js", keys)
    assert len(languages) == 3
    for reasons, errors, presets, options, limits, losses, bars, levels in languages:
        assert set(reasons) == set(Reason)
        assert set(errors) >= set(Code)
        assert set(presets) == set(PRESETS)
        assert {*options, "preset"} == set(RuleSet.__struct_fields__)
        assert [set(limits), set(losses), set(bars)] == [set(get_args(words)) for words in (Limit, LossReason, Bar)]
        assert set(levels) == set(house.LEVELS)


def test_the_vendored_files_are_those_of_the_pinned_packages(tmp_path):
    require((ROOT / "node_modules/preact").exists(), "the vendored files are not checked: run `npm install`")
    subprocess.run(["sh", ROOT / "clients/web/vendor.sh", tmp_path], check=True)
    shipped = ROOT / "clients/web/continental_web/static/vendor"
    names = {path.relative_to(top) for top in (shipped, tmp_path) for path in top.rglob("*") if path.is_file()}
    assert filecmp.cmpfiles(shipped, tmp_path, names, shallow=False)[1:] == ([], [])
