import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "../../clients/js/src/index.js";
import { againstBots, clientFor, QUICK, relayFor, SERVER, until } from "./relay.mjs";

const RULES = { players: 3, contracts: [{ trios: 2 }] };

test("a code whose welcome is lost still gives a token, and a device is renamed and signed out", async (t) => {
  const [relay, laptop] = [await relayFor(t), await clientFor(t, SERVER, { name: "Hanna" })];
  const link = laptop.linkForCode((await laptop.linkDevice()).code, "abc");
  assert.equal((await laptop.inspectCode(link)).player, laptop.player);
  relay.loseReplyTo.add("hello");
  const phone = await clientFor(t, relay.address, { code: link, device: "Phone" });
  assert.deepEqual([phone.player, relay.sent("hello").length], [laptop.player, 2]);
  await assert.rejects(connect(SERVER, { code: link }), { code: "bad_token" });

  await phone.rename(" Hanna B ");
  assert.equal(phone.name, "Hanna B");
  await until(() => laptop.name === "Hanna B");
  const { devices } = await laptop.listDevices();
  await laptop.signOut(devices.find(({ label }) => label === "Phone").device);
  await until(() => phone.failure);
  assert.equal(phone.failure.code, "bad_token");
  assert.equal((await clientFor(t, SERVER, { code: await laptop.newRecoveryKey() })).player, laptop.player);
});

test("a host runs a table, and the players pause, pass and talk", async (t) => {
  const [ada, bo, cy] = await Promise.all(["Ada", "Bo", "Cy"].map((name) => clientFor(t, SERVER, { name })));
  const id = await ada.createTable({ hosted: true, timing: QUICK, dealer: 2 });
  const frames = [];
  const [host, guest] = [await ada.join(id), await bo.join(id, { seat: 3, onFrame: (frame) => frames.push(frame) })];
  await assert.rejects(guest.start(), { code: "not_allowed", cause: "not_host" });
  await assert.rejects(guest.takeHost(), { cause: "host_present" });
  await host.change({ rules: RULES });
  await until(() => guest.seat === 1 && `${guest.online}` === "0,1");
  await host.fillWithBots();
  await Promise.all([host.start(), host.start()]);

  await host.offerSeat(2);
  const late = await cy.join(id);
  assert.deepEqual([late.seat, late.view.hand.length], [2, 12]);
  await late.leave({ keepSeat: true });
  await until(() => `${host.online}` === "0,1");
  assert.equal(host.view.seats[2].away, false);
  assert.equal((await cy.listGames({ unfinished: true }))[0].table, id);
  await guest.handToBot(2);
  await host.remove(2);
  await assert.rejects(cy.join(id), { cause: "removed" });

  await host.allowHints(1);
  await guest.askUsefulOnly();
  await guest.ready();
  await guest.autoPass();
  await guest.pause();
  await until(() => host.view.paused);
  assert.deepEqual(host.view.auto_passing, [1]);
  const { hints, useful_only, ready } = host.view.seats[1];
  assert.deepEqual([hints, useful_only, ready], [true, true, undefined]);
  assert.equal(await host.move({ type: "draw", source: "stock" }), false);
  await host.resume();
  await host.say("Hello");
  await host.react("thanks");
  await until(() => frames.some(({ emote }) => emote === "thanks"));
  assert.equal(frames.find(({ type }) => type === "chat").text, "Hello");
  assert.equal(frames.filter(({ type }) => type === "snapshot").length, 1);
  await guest.giveUp();
  await until(() => host.view.seats[1].away);
});

test("neither a reconnect nor a watcher's leave changes a seat", async (t) => {
  const relay = await relayFor(t);
  const client = await clientFor(t, relay.address);
  const table = await againstBots(client, {}, { comeBack: false });
  const other = await clientFor(t, SERVER, { token: client.token });
  await other.giveUp(table.id);
  await until(() => table.view.seats[0].away);
  relay.cut();
  await until(() => relay.sent("join").length === 2 && table.connected);
  assert.equal(table.view.seats[0].away, true);

  await table.join();
  await table.leave({ keepSeat: true });
  const watched = await client.watch(table.id);
  relay.loseReplyTo.add("leave");
  await watched.leave();
  await client.listTables();
  assert.equal((await other.watch(table.id)).view.seats[0].away, false);
});

test("a line of chat that is over the limit is not sent later", async (t) => {
  const relay = await relayFor(t);
  const table = await againstBots(await clientFor(t, relay.address));
  relay.refusals.say = [{ code: "rate_limited" }];
  await assert.rejects(table.say("Hello"), { code: "rate_limited" });
});
