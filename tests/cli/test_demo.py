import re
import signal

import psutil
import pytest

from tests.cli.commands import finish, start, succeed
from tests.support.processes import all_end


def test_seven_deals_are_narrated_and_scored_and_nothing_is_left_behind(tmp_path):
    places = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "TMPDIR", "CONTINENTAL_DATA_DIR"], tmp_path)
    story = succeed("demo", "--fast", "--seed", 1, env=places)
    assert re.findall(r"^Deal (\d):", story, re.MULTILINE) == list("1234567")
    for words in ('asks "May I?"', "first to arrive", "lays down", "goes out", "Score sheet", "★"):
        assert words in story
    assert not list(tmp_path.iterdir())


def test_a_seed_repeats_the_cards_under_house_rules(tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text("players = 3\nhand_size = 3\nmay_i = 'off'\ncontracts = [{trios = 1}, {trios = 1}]\n")
    stories = [succeed("demo", "--fast", "--seed", 5, "--rules", rules) for _ in range(2)]
    first, second = (re.findall(r"^(?:The cut|Deal \d):.*", story, re.MULTILINE) for story in stories)
    assert first == second
    assert len(first) == 3
    assert stories[0].startswith("3 bots")


@pytest.mark.parametrize(
    ("stop", "status"),
    [(lambda demo: demo.send_signal(signal.SIGINT), 130), (lambda demo: demo.stdout.close(), 1)],
    ids=["ctrl-c", "closed pipe"],
)
def test_stopping_it_leaves_no_process_and_no_traceback(stop, status):
    # A test run in the background inherits an ignored SIGINT.
    with start("demo", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as demo:
        next(line for line in demo.stdout if "discards" in line)
        children = psutil.Process(demo.pid).children(recursive=True)
        stop(demo)
        assert (demo.stderr.read(), demo.wait()) == ("", status)
    assert len(children) >= 2
    assert all_end(children)


def test_wrong_rules_end_it_with_one_line():
    status, output, errors = finish(start("demo", "--rules", "spansh"))
    assert (status, output, errors.count("\n")) == (1, "", 1)
    assert "spanish" in errors
