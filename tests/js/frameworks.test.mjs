// What React, Vue and the like need of the SDK.
import assert from "node:assert/strict";
import { test } from "node:test";
import { computed, ref } from "vue";
import { botView, connect, LeaguePages, Membership, play } from "../../clients/js/src/index.js";
import { againstBots, clientFor, relayFor, SERVER, simple, until } from "./relay.mjs";

test("a step makes a new view that shares its unchanged parts, and no view changes afterwards", async (t) => {
  const table = await againstBots(await clientFor(t));
  const views = [[table.view, structuredClone(table.view)]];
  const { subscribe } = table;
  subscribe(() => table.view === views.at(-1)[0] || views.push([table.view, structuredClone(table.view)]));
  const steps = [];
  await play(table, { choose: simple, see: (event) => steps.push(event) });

  assert.ok(views.length > 20 && steps.length > 20);
  for (const [step, [view, copy]] of views.entries()) {
    assert.deepEqual(view, copy);
    const [before] = views[step - 1] ?? [view];
    for (const part of [(v) => v.hand, (v) => v.rules, (v) => v.melds, (v) => v.melds[0], (v) => v.seats[2]]) {
      assert.equal(part(view) === part(before), JSON.stringify(part(view)) === JSON.stringify(part(before)));
    }
  }
});

test("subscribers hear of a lost connection and of leaving, and a reconnection keeps the view", async (t) => {
  const relay = await relayFor(t);
  const table = await againstBots(await clientFor(t, relay.address));
  await until(() => table.online && table.view.window?.passed.length + table.view.window?.claims.length === 3);
  const [{ view, prompt }, states, unheard] = [table.state, [], []];
  table.subscribe(() => states.push(table.state));
  table.subscribe(() => unheard.push(table.state))();
  relay.cut();
  await until(() => states.at(-1)?.connected);
  assert.ok(!states[0].connected && table.state === states.at(-1));
  assert.ok(table.view.hand === view.hand && table.prompt.moves === prompt.moves);
  await table.leave({ keepSeat: true });
  assert.deepEqual([states.at(-1).failure.name, unheard], ["Closed", []]);
});

test("joins are counted, each has its own frames, and only the last leave acts", async (t) => {
  const relay = await relayFor(t);
  const client = await clientFor(t, relay.address);
  const first = await againstBots(client);
  const [second, watcher] = await Promise.all([client.join(first.link), client.watch(first.id)]);
  await Promise.all([first.leave(), first.leave(), watcher.leave()]);
  await assert.rejects(first.move(second.prompt.moves[0]), { name: "Closed" });
  assert.equal(await second.move(second.prompt.moves[1]), true);
  assert.deepEqual([relay.sent("leave"), relay.sent("watch"), second.view.seats[0].away], [[], [], false]);

  await second.leave();
  const types = [];
  for await (const { type } of second) types.push(type);
  assert.deepEqual([types[0], new Set(types.slice(1))], ["snapshot", new Set(["update"])]);
  assert.equal((await client.watch(first.id)).view.seats[0].away, true);
});

for (const [name, mount] of Object.entries({
  "once it has joined": (client, id) => {
    const joining = client.join(id);
    return [joining, () => joining.then((table) => table.leave())];
  },
  "at once": (client, id) => {
    const table = client.table(id);
    const entered = () => table;
    return [table.join().then(entered, entered), () => table.leave()];
  },
})) {
  test(`mounting twice keeps the seat, with a cleanup that leaves ${name}`, async (t) => {
    const relay = await relayFor(t);
    const earlier = await clientFor(t);
    const { id } = await againstBots(earlier);
    const client = await clientFor(t, relay.address, { token: earlier.token });
    const unmounted = mount(client, id)[1]();
    const table = await mount(client, id)[0];
    await unmounted;
    assert.equal(await table.move(table.prompt.moves[1]), true);
    assert.deepEqual([relay.sent("leave"), table.seat], [[], 0]);
  });
}

test("giving up acts for every join, and a join that fails spoils no other", async (t) => {
  const client = await clientFor(t);
  const first = await againstBots(client);
  await assert.rejects(client.join(first.id, { entropy: "x".repeat(1000) }), { code: "bad_message" });
  assert.equal(first.connected, true);
  await (await client.join(first.id)).giveUp();
  await assert.rejects(first.untilOver(), { name: "Closed" });
  assert.equal((await client.watch(first.id)).view.seats[0].away, true);
});

test("clients that overlap share a code, which is then used up", async (t) => {
  const owner = await clientFor(t);
  const { code } = await owner.linkDevice();
  const [first, second] = await Promise.all([1, 2].map(() => clientFor(t, SERVER, { code })));
  assert.deepEqual([first.player, first.token], [owner.player, second.token]);
  await assert.rejects(connect(SERVER, { code }), { code: "bad_token" });
});

test("frames are kept unless the table is only listened to, and a late reader begins with a snapshot", async (t) => {
  const client = await clientFor(t);
  const queued = await againstBots(client);
  const [heard, subscribed] = [await client.join(queued.id, { onFrame() {} }), await client.join(queued.id)];
  subscribed.subscribe(() => {});
  await queued.move(queued.prompt.moves[1]);
  assert.deepEqual([queued.backlog > 4, heard.backlog, subscribed.backlog], [true, 0, 0]);
  for await (const frame of heard) {
    assert.deepEqual([frame.type, frame.view], ["snapshot", heard.view]);
    await queued.move(queued.prompt.moves.at(-1));
    assert.ok(heard.backlog > 0);
    break;
  }
  assert.equal(heard.backlog, 0);
});

test("everything works from inside a Vue ref", async (t) => {
  const client = ref(await clientFor(t));
  const table = ref(await againstBots(client.value));
  const view = ref(table.value.view);
  const cards = computed(() => view.value.hand.length);
  table.value.subscribe(() => {
    view.value = table.value.view;
  });
  assert.equal(cards.value, 12);
  await table.value.move(ref(table.value.prompt).value.moves[1]);
  assert.deepEqual([cards.value, ref(botView(view.value, 0)).value.down], [13, false]);
  ref(new Membership(client.value)).value.close();
  await ref(new LeaguePages(SERVER)).value.ladder("bots");
});

test("one slow ping does not move the clock, and one that has been set is followed", async (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: Date.now() });
  const relay = await relayFor(t);
  let [offset, heldMs, pongs] = [5000, 0, 0];
  relay.edit = (frame) => {
    t.mock.timers.tick(heldMs);
    return [{ ...frame, at: Date.now() + offset }];
  };
  const client = await clientFor(t, relay.address, { onFrame: ({ type }) => type === "pong" && pongs++ });
  for (const [serverOffset, held] of [
    [5000, 3000],
    [-9000, 0],
  ]) {
    [offset, heldMs, pongs] = [serverOffset, held, 0];
    client.probe();
    await until(() => pongs);
    assert.equal(client.now() - Date.now(), offset);
  }
});
