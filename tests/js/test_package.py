"""The package as its users get it: packed, and installed in an empty folder."""

import filecmp
import json
import re
import runpy
import shlex
import shutil
import subprocess

import pytest

from continental_server.runtime.version import VERSION
from tests.cli.commands import one_deal_file, succeed
from tests.docs.node import ROOT, need_node
from tests.docs.pages import EXAMPLES, blocks
from tests.js.node import PACKAGE, run
from tests.league.members import QUICK
from tests.support.servers import PATIENCE, PatchedServer, Server

TSC = [ROOT / "node_modules/.bin/tsc", "--strict", "--module", "nodenext", "--target", "es2022"]
[EXAMPLE] = blocks("clients/js/README.md", "js")
ONE_DEAL = "rules: { contracts: [{ trios: 2 }] }"
# The bot plays on while each kill comes, but not so far that the game could end first.
PACING = """
import { createInterface } from "node:readline";
const kills = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
let prompts = 0;
async function paced(move) {
  if ([2, 7, 12].includes(++prompts)) console.log("playing");
  if ([5, 10, 15].includes(prompts)) await kills.next();
  return move;
}
"""
NARROWING = """
import type { AnyCommand, AnyEvent, AnyFrame } from "continental-client";
export const drawn = (event: AnyEvent) => (event.type === "drew" ? event.source : "");
export const steps = (frame: AnyFrame) => (frame.type === "update" ? frame.events.length : 0);
export const cards = (command: AnyCommand) => (command.type === "lay_down" ? command.melds.flat() : []);
"""
MISTAKES = [
    "client.createTable({ timing: { bot_sm: 0 } });",
    "client.createTable({ rules: { playres: 3 } });",
    'client.createTable({ rules: { wild_cap: "halve" } });',
    'client.request("rematch", { tabel: "T" });',
    'table.fillWithBots("eazy");',
    'table.move({ type: "discard", card: "1Z" });',
    "play(table, (view, prompt) => prompt.movs[0]);",
    "play(table, (view, prompt) => prompt.moves[view.hnad.length]);",
    "view.winers;",
    "for await (const frame of table) frame.events;",
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """`ws` comes from this repository's node_modules, so that no network is needed."""
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text('{"type": "module"}')
    tarball = run("npm", "pack", "--silent", PACKAGE, cwd=folder).strip()
    ws = (ROOT / "node_modules/ws").resolve()
    run("npm", "install", "--offline", "--install-links", "--no-audit", "--no-fund", ws, f"./{tarball}", cwd=folder)
    for example in ("greedy.mjs", "many_tables.mjs"):
        shutil.copy(EXAMPLES / example, folder)
    return folder


def test_both_packages_have_the_version_that_the_changelog_begins_with(project):
    installed = json.loads((project / "node_modules/continental-client/package.json").read_text())
    assert installed["version"] == VERSION == re.search(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text(), re.M)[1]


def test_the_types_are_what_the_sources_give(tmp_path):
    need_node("typescript", "json-schema-to-typescript")
    runpy.run_path(str(PACKAGE / "generate_types.py"))["write_types"](tmp_path)
    saved = PACKAGE / "types"
    names = {path.relative_to(top) for top in (saved, tmp_path) for path in top.rglob("*.ts")}
    stale = filecmp.cmpfiles(saved, tmp_path, names, shallow=False)[1:]
    assert stale == ([], []), "run `python clients/js/generate_types.py`"


@pytest.mark.parametrize(
    "surroundings",
    [
        ["--lib", "es2022", "--types", "", "--noUncheckedIndexedAccess", "--exactOptionalPropertyTypes"],
        ["--lib", "es2022,dom", "--types", "node", "--typeRoots", ROOT / "node_modules/@types"],
    ],
    ids=["bare", "dom and node"],
)
def test_the_example_passes_strict_checks_and_each_mistake_fails(project, surroundings):
    mistakes = "".join(f"// @ts-expect-error\n{mistake}\n" for mistake in MISTAKES)
    (project / "checked.ts").write_text(EXAMPLE + NARROWING + mistakes)
    run(*TSC, *surroundings, "--noEmit", "checked.ts", cwd=project)


def test_the_example_finishes_its_game_through_three_kills_of_the_server(project, launch):
    server = launch(Server)
    code = EXAMPLE.replace("8765", str(server.port)).replace("{ timing", f"{{ seed: 1, {ONE_DEAL}, timing")
    code = code.replace("prompt.moves[0]", "paced(prompt.moves[0])")
    (project / "killed.mjs").write_text(f"{PACING}{code}console.log(view.status);")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(["node", "killed.mjs"], cwd=project, **pipes) as bot:
        try:
            for _ in range(3):
                assert bot.stdout.readline() == "playing\n"
                server.kill()
                bot.stdin.write("killed\n")
                server.start()
            assert (bot.communicate(timeout=3 * PATIENCE)[0], bot.returncode) == ("finished\n", 0)
        finally:
            bot.kill()


@pytest.mark.parametrize("platform", ["node", "browser"])
def test_a_bundle_that_cannot_load_ws_says_so(project, server, platform):
    (project / "one.mjs").write_text(
        'import { connect } from "continental-client";\n'
        "delete globalThis.WebSocket;\n"
        "await connect(process.argv[2]).then((client) => client.close(), (error) => console.log(`${error}`));"
    )
    bundle = [ROOT / "node_modules/.bin/esbuild", "one.mjs", "--bundle", "--format=esm", f"--platform={platform}"]
    run(*bundle, "--outfile=bundle.mjs", cwd=project)
    assert re.match(
        r"ClientError: .*`ws` did not load.*--external:ws", run("node", "bundle.mjs", server.url, cwd=project)
    )
    run(*bundle, "--outfile=bundle.mjs", "--external:ws", cwd=project)
    assert run("node", "bundle.mjs", server.url, cwd=project) == ""


def test_the_references_programs_are_the_examples_and_work(project, server):
    names = ("greedy.mjs", "many_tables.mjs")
    assert blocks("docs/clients/javascript.md", "js") == [(EXAMPLES / name).read_text() for name in names]
    short = (EXAMPLES / names[1]).read_text().replace("{ timing", f"{{ {ONE_DEAL}, timing")
    (project / "short.mjs").write_text(short)
    output = run("node", "short.mjs", server.url, cwd=project)
    assert len(set(re.findall(r"#table=(\w+) Winners: \[ \d", output))) == 3


def test_the_leagues_example_plays_the_ladder_and_keeps_its_handle(project, launch):
    server = launch(PatchedServer, QUICK)
    shutil.copy(EXAMPLES / "online.mjs", project)
    for _ in range(2):
        assert run("node", "online.mjs", "greedy", server.url, 1, cwd=project).count("Winners:") == 1
    assert (project / "greedy.token").stat().st_mode & 0o077 == 0


def test_the_same_bot_plays_in_the_arena_and_may_log(project):
    [command] = [block for block in blocks("docs/clients/javascript.md", "sh") if "arena" in block]
    (project / "chatty.mjs").write_text(
        'import greedy from "./greedy.mjs";\n'
        "export class Chatty { see(event) { console.log(event.type); } choose = greedy; }"
    )
    options = ["--jobs", "1", "--seed", "1", "--timeout", "0", "--rules", one_deal_file(project)]
    words = shlex.split(command.replace("--games 40", "--games 4"))[1:]
    words[2] = words[1].replace("greedy.mjs", "chatty.mjs Chatty")
    assert "25.0%" in succeed(*words, *options, cwd=project)
