import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, connect, parseAddress, play, tableIdOf } from "../../clients/js/src/index.js";
import { againstBots, clientFor, QUICK, relayFor, SERVER, simple, until } from "./relay.mjs";

test("each way to write a server or a table is understood, and others are refused", () => {
  for (const [text, server] of [
    ["127.0.0.1:9000", "http://127.0.0.1:9000"],
    ["localhost", "http://localhost:8765"],
    ["localhost:80", "http://localhost"],
    ["[::1]", "http://[::1]:8765"],
    ["  HTTP://Cards.Example:80/ \n", "http://cards.example"],
    ["https://cards.example/rummy/index.html#table=abc", "https://cards.example/rummy"],
    ["<wss://cards.example:8443/v1/ws/>", "https://cards.example:8443"],
  ]) {
    assert.equal(parseAddress(text).server, server);
  }
  for (const text of ["", "ftp://host", "host:port", "host:99999", "two words", "http://", "a..b", "u:p@h"]) {
    assert.throws(() => parseAddress(text), { name: "BadAddress", message: /HOST:PORT/ });
  }
  for (const text of [" abc ", "host:9000/#table=abc&seat=1", "http://host/#table=abc."]) {
    assert.equal(tableIdOf(text), "abc");
  }
  for (const text of ["http://host/", undefined]) assert.throws(() => tableIdOf(text), /names no table/);
});

test("a first attempt that fails says why, and only the constructor tries again", async (t) => {
  const relay = await relayFor(t);
  relay.passable = false;
  await assert.rejects(connect(relay.address), { name: "CannotConnect", message: /503/ });
  await assert.rejects(connect(SERVER, { token: "long gone" }), { code: "bad_token" });
  await assert.rejects(connect(SERVER, { name: "\u0007" }), { code: "bad_message", message: /control character/ });

  const statuses = [];
  const client = new Client(relay.address, { name: " Ada ", onStatus: (status) => statuses.push(status) });
  await until(() => statuses.length);
  relay.passable = true;
  await client.listTables();
  client.close();
  assert.deepEqual([client.name, statuses], ["Ada", ["lost", "online", "closed"]]);
  await assert.rejects(client.listTables(), { name: "Closed" });
});

test("a command that the server cannot take is refused, and the connection lives on", async (t) => {
  const client = await clientFor(t);
  await assert.rejects(client.createTable({ rules: { playres: 3 } }), { code: "bad_message", message: /players/ });
  await assert.rejects(client.createTable({ decks: [Array(9000).fill("AS")] }), /at most 16384 bytes/);
  await assert.rejects(client.createTable({ rules: { preset: "\ud800" } }), { code: "bad_message" });
  for (const _ of [1, 2]) await assert.rejects(client.join("nothing"), { code: "no_such_table" });
  assert.equal(client.connected, true);
});

test("one connection plays many tables, lists them, and has a rematch", async (t) => {
  const client = await clientFor(t);
  const tables = await Promise.all([1, 2, 3].map(() => againstBots(client)));
  const watcher = await (await clientFor(t)).watch(tables[0].link);
  await assert.rejects(play(watcher, simple), /watcher cannot play/);

  const views = await Promise.all(tables.map((table) => play(table, simple)));
  const events = [];
  for await (const event of watcher.events()) events.push(event);
  assert.deepEqual(events.at(-1).winners, views[0].winners);
  assert.deepEqual((await client.watch(tables[1].id)).view.scores, views[1].scores);

  let games = [];
  while (games.length < 3) games = await client.listGames();
  assert.deepEqual(new Set(games.map(({ table }) => table)), new Set(tables.map(({ id }) => id)));
  assert.equal((await client.join(await client.rematch(tables[0].id))).seat, 0);
});

test("allGames follows the cursor", async (t) => {
  const relay = await relayFor(t);
  const client = await clientFor(t, relay.address);
  const page = (games, next) => ({ type: "games", games, next });
  relay.refusals.list_games = [page([1, 2], "more"), page([3])];
  const games = [];
  for await (const game of client.allGames()) games.push(game);
  assert.deepEqual([games, relay.sent("list_games").at(-1).cursor], [[1, 2, 3], "more"]);
});

test("a watcher sits down, and a table that was left is entered again at once", async (t) => {
  const client = await clientFor(t);
  const seats = [];
  const first = await client.watch(await client.createTable(), { onFrame: (_, table) => seats.push(table.seat) });
  await first.join({ seat: 2 });
  assert.deepEqual([seats[0], seats.at(-1)], [undefined, 2]);
  assert.match(first.view.seats[2].entropy, /^[0-9a-f]{32}$/);

  const [, second] = await Promise.all([first.leave(), client.join(first.id)]);
  assert.deepEqual(second.view.seats.map(Boolean), [true, false, false, false]);
  await assert.rejects(first.fillWithBots(), { name: "Closed" });
});

test("links use the public address, and a table's clock is never behind its steps", async (t) => {
  const relay = await relayFor(t);
  const behind = (frame) => ({ ...frame, at: frame.at - 3_600_000, public_url: "https://cards.example/rummy" });
  relay.edit = (frame) => [frame.type === "welcome" ? behind(frame) : frame];
  const client = await clientFor(t, relay.address, { heartbeatMs: 600_000 });
  const table = await againstBots(client, { turn_ms: 600_000 });
  assert.equal(table.link, `https://cards.example/rummy/#table=${table.id}`);
  assert.ok(table.now() - client.now() > 3_500_000);
  assert.ok(Math.abs(table.secondsUntil(table.view.deadline) - 570) <= 30);
});

test("frames, events, fields and values that are not known are passed over", async (t) => {
  const [relay, news] = [await relayFor(t), []];
  relay.edit = (frame) => {
    frame.events?.unshift({ type: "fireworks", seat: 0 });
    for (const event of frame.events ?? []) if (event.level || event.reason) event.level = event.reason = "novel";
    frame.view?.rules.wilds.push("novel");
    frame.prompt?.moves.length && frame.prompt.moves.push({ type: "novel" });
    return [{ type: "gossip", table: frame.table }, Object.assign(frame, { novel: true })];
  };
  const client = await clientFor(t, relay.address);
  const table = await againstBots(client, {}, { onFrame: (frame) => news.push(frame.type) });
  const view = await play(table, (seen, prompt) => (seen.distance() >= 0 ? simple(seen, prompt) : undefined));
  assert.deepEqual([view.status, news.includes("gossip")], ["finished", true]);
  relay.refusals.list_tables = [{ code: "novel" }];
  await assert.rejects(client.listTables(), { name: "Refused", code: "novel" });
});

test("a move is made, too late, or illegal", async (t) => {
  const table = await againstBots(await clientFor(t));
  const [stock, discard] = table.prompt.moves;
  await assert.rejects(table.move({ type: "discard", card: "AS" }), { code: "illegal_move", reason: "wrong_move" });
  assert.deepEqual([await table.move(discard), await table.move(stock)], [true, false]);
});

test("a bot with a memory sees each event once, and may change what it is given", async (t) => {
  const [seen, sent] = [[], []];
  const client = await clientFor(t);
  client.listen(({ events = [] }) => sent.push(...events));
  const table = await againstBots(client);
  class Vandal {
    see = (event) => seen.push(event);
    async choose(view, prompt) {
      view.hand.length = view.melds.length = 0;
      return simple(view, { moves: prompt.moves.splice(0) });
    }
  }
  const view = await play(table, Vandal);
  assert.deepEqual([seen, view.hand], [sent, view.ended.hands[0]]);
});

for (const [fault, bot] of [
  [/crashed: TypeError/, (view) => view.nothing.here],
  [/returned no move/, () => undefined],
  [/was refused.*draw/, () => ({ type: "discard", card: "AS" })],
  [/a move for prompt 1$/, (_, { moves }) => ({ ...moves[0], prompt: 1 })],
]) {
  test(`a house bot takes the seat after ${fault}`, async (t) => {
    const client = await clientFor(t);
    const table = await againstBots(client);
    await assert.rejects(play(table, bot), { name: "BotFailure", message: fault });
    assert.equal((await client.watch(table.id)).view.seats[0].away, true);
  });
}

test("a bot that hangs is not credited with the game", async (t) => {
  const table = await againstBots(await clientFor(t), { turn_ms: 100, window_ms: 50 });
  const hanging = play(table, () => new Promise(() => {}));
  await assert.rejects(hanging, { name: "BotFailure", message: /house bot finished/ });
});

test("a seat that timed out is taken back, by a bot only once it has answered", async (t) => {
  const client = await clientFor(t);
  const stalled = async (onEvent) => {
    const rules = { players: 2, may_i: "off" };
    const id = await client.createTable({ rules, timing: { ...QUICK, turn_ms: 100, bot_ms: 50 } });
    const table = await client.join(id, { onFrame: ({ events = [] }) => events.forEach(onEvent) });
    await table.fillWithBots();
    return table;
  };
  const idle = [];
  await stalled(({ type }) => idle.push(type));
  const told = [];
  const table = await stalled(({ type }) => told.push(type));
  const playing = play(table, async (view, prompt) => {
    await until(() => told.includes("player_away") && told.at(-1) !== "player_away");
    if (!told.includes("answered")) told.push("answered");
    return simple(view, prompt);
  });
  await until(() => told.includes("player_back") && idle.includes("player_back"));
  assert.ok(told.indexOf("answered") < told.indexOf("player_back") && told.includes("answered"));
  await table.leave();
  await playing;
});

test("a hint is a move that can be made, and a note on a move stays at home", async (t) => {
  const table = await againstBots(await clientFor(t));
  const hint = await table.hint();
  assert.deepEqual([hint.type, hint.prompt], ["draw", table.prompt.id]);
  assert.equal(await table.move({ ...hint, note: "as advised" }), true);
});

test("a bot is told of a claim that missed its window", async (t) => {
  const table = await againstBots(await clientFor(t), { window_ms: 100 });
  const late = [];
  const slowOnce = async (view, prompt) => {
    if (prompt.kind !== "may_i" || late.length) return simple(view, prompt);
    await new Promise((resolve) => setTimeout(resolve, 150));
    return prompt.moves[0];
  };
  await play(table, slowOnce, { onLate: (answer) => late.push(answer) });
  assert.deepEqual([late[0].move.type, late[0].allowedMs, late[0].tookMs > 100], ["may_i", 100, true]);
});
