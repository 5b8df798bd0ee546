import subprocess
import sys

import pytest

from continental_cli.failure import Failure
from continental_cli.tokens import TokenFile, TokenStore

SERVER = "http://127.0.0.1:8765"
WRITTEN_BY_0_2_0 = {
    "bots/f17a4bee90747cb88af55112.15271-1798717847": "seat",
    "handles/deep@62d8ecadeb7a.txt": "newer\nolder\n",
    "players/72b0e86b156f08eb.json": '{"Ana":"first","Bo":"second"}',
    "tournaments/cup.txt": "http://club:8765\norganiser\n",
}


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    return TokenStore(SERVER)


def test_the_tokens_that_releases_kept_are_found_behind_newer_ones(store):
    for name, text in WRITTEN_BY_0_2_0.items():
        (store.path.parent / name).parent.mkdir(parents=True)
        (store.path.parent / name).write_text(text)
    assert [(token.name, token.secret) for token in store.find("player")] == [("Bo", "second"), ("Ana", "first")]
    store.keep("player", "Ana", "first")
    assert store.secrets("player") == ["first", "second"]
    assert TokenStore("http://localhost:8765").secrets("handle", "deep") == ["newer", "older"]
    assert [(token.server, token.secret) for token in store.find("organiser", "cup")] == [
        ("http://club:8765", "organiser")
    ]
    assert store.secrets("seat", "t1 my bot") == ["seat"]
    assert not TokenStore("http://127.0.0.1:9").find("player")


def test_processes_that_write_at_once_lose_no_token(store):
    code = "import sys; from continental_cli.tokens import TokenStore\n"
    code += f"for n in range(20): TokenStore({SERVER!r}).keep('player', 'Ana', f'{{sys.argv[1]}}{{n}}')"
    assert [writer.wait() for writer in [subprocess.Popen([sys.executable, "-c", code, who]) for who in "ab"]] == [0, 0]
    assert len(store.secrets("player", "Ana")) == 40


def test_a_file_that_holds_something_else_is_not_taken_for_a_token_file(store):
    store.keep("handle", "deep", "secret")
    with pytest.raises(Failure, match="not a file of tokens"):
        TokenFile(store.path).read()
