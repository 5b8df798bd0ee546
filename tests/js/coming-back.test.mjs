import assert from "node:assert/strict";
import { test } from "node:test";
import { Mirror, play } from "../../clients/js/src/index.js";
import { againstBots, clientFor, relayFor, SERVER, simple, until } from "./relay.mjs";

async function relayedTable(t, options) {
  const [relay, frames] = [await relayFor(t), []];
  const client = await clientFor(t, relay.address, options);
  const table = await againstBots(client, {}, { onFrame: (frame) => "seq" in frame && frames.push(frame) });
  return { relay, client, table, frames };
}

test("through cuts and lost frames, each step comes once and in order", async (t) => {
  const { relay, table, frames } = await relayedTable(t);
  let count = 0;
  relay.edit = (frame) => {
    if (frame.type !== "update") return [frame];
    count += 1;
    if ([13, 40, 41, 90].includes(count)) relay.cut();
    // The next step shows the gap, so one that leaves the table waiting for this client must get through.
    const canBeLost = !frame.re && !frame.prompt && frame.events.some(({ type }) => type === "drew");
    return canBeLost && count % 2 ? [] : [frame, frame];
  };
  const view = await play(table, simple);

  const mirror = new Mirror(frames[0]);
  for (const frame of frames.slice(1)) mirror.apply(frame);
  const direct = await clientFor(t, SERVER, { token: relay.sent("hello").at(-1).token });
  const truth = (await direct.join(table.id)).view;
  assert.deepEqual([view, mirror.view], [truth, truth]);
  assert.ok(relay.sent("hello").length > 2 && relay.sent("join").length > relay.sent("hello").length);
});

test("a move is sent until it is answered, and counts once", async (t) => {
  const { relay, table } = await relayedTable(t);
  relay.refusals.draw = [{ code: "unavailable" }, { code: "rate_limited" }];
  relay.loseReplyTo.add("draw");
  assert.equal(await table.move({ type: "draw", source: "discard" }), true);
  assert.deepEqual([relay.sent("draw").length, table.view.hand.length, table.prompt.kind], [4, 13, "play"]);
});

test("what must not happen twice is not sent again, nor is what a wait would not help", async (t) => {
  const relay = await relayFor(t);
  const client = await clientFor(t, relay.address);
  relay.loseReplyTo.add("create_table");
  await assert.rejects(client.createTable(), { name: "OutcomeUnknown", message: /connection was lost/ });
  const full = { code: "rate_limited", limit: "server_full" };
  relay.refusals.create_table = [{ code: "unavailable" }, { code: "rate_limited" }, full];
  await assert.rejects(client.createTable(), { name: "OutcomeUnknown", message: /storage/ });
  await assert.rejects(client.createTable(), full);
  assert.equal(relay.sent("create_table").length, 4);
});

test("when the server has lost steps, a new snapshot replaces them", async (t) => {
  const { relay, table, frames } = await relayedTable(t);
  relay.edit = (frame) => [{ ...frame, missed: undefined }];
  relay.cut();
  await until(() => frames.filter(({ type }) => type === "snapshot").length === 2);
  assert.equal((await play(table, simple)).status, "finished");
});

test("a silent socket is replaced", async (t) => {
  const { relay, client, table } = await relayedTable(t, { heartbeatMs: 200 });
  const hellos = relay.sent("hello").length;
  relay.edit = (frame) => (relay.sent("hello").length > hellos ? [frame] : []);
  assert.equal(await table.move(table.prompt.moves[1]), true);
  assert.equal(relay.sent("hello").at(-1).token, client.token);
});

test("an outage outlasts the client's patience, and a leave waits for its end", async (t) => {
  const [patient, hasty] = [await relayedTable(t), await relayedTable(t, { patienceMs: 100 })];
  for (const { relay } of [patient, hasty]) {
    relay.passable = false;
    relay.cut();
  }
  await until(() => !patient.client.connected);
  const leaving = patient.table.leave();
  await assert.rejects(play(hasty.table, simple), { name: "CannotConnect", message: /503/ });
  patient.relay.passable = true;
  await leaving;
  assert.equal((await patient.client.watch(patient.table.id)).view.seats[0].away, true);
});

test("a table that has gone after a reconnect fails alone", async (t) => {
  const { relay, client, table } = await relayedTable(t);
  relay.refusals.join = [{ code: "no_such_table" }];
  relay.cut();
  await assert.rejects(table.untilOver(), { code: "no_such_table" });
  assert.equal((await client.join(table.id)).seat, 0);
});
