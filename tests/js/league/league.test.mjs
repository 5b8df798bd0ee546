import assert from "node:assert/strict";
import { describe, test } from "node:test";
import * as sdk from "../../../clients/js/src/index.js";
import { clientFor, QUICK, relayFor, SERVER, simple, until } from "../relay.mjs";

const { BadAddress, BotFailure, findRatedGame, LeaguePages, play, stayOnline, tournamentIdOf } = sdk;
const RULES = { players: 2, hand_size: 5, contracts: [{ trios: 1 }], lay_off: "later" };
const pages = new LeaguePages(SERVER);

async function member(t, handle, server = SERVER, bot = true) {
  const client = await clientFor(t, server);
  await client.league.register(handle, { bot });
  return client;
}

async function listed(handle, tables) {
  while (!(await pages.onlineBots()).some((bot) => bot.handle === handle && bot.tables === tables)) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

describe("the league", { concurrency: true }, () => {
  test("a tournament is named by its id or its link", () => {
    for (const text of ["a-B_1", " http://host:1/#tournament=a-B_1.", "<https://host/cards/#tournament=a-B_1>"]) {
      assert.equal(tournamentIdOf(text), "a-B_1");
    }
    for (const text of ["", "http://host/#table=abc", "../x"]) assert.throws(() => tournamentIdOf(text), BadAddress);
  });

  test("a bot plays just its games on the ladder, at two tables, though a seek's reply is lost", async (t) => {
    const relay = await relayFor(t);
    const client = await member(t, "ladder-bot", relay.address);
    relay.loseReplyTo.add("seek");
    const ended = [];
    // No move is made until it sits at two tables.
    const patient = (view, prompt) =>
      until(() => new Set(relay.sent("join").map(({ table }) => table)).size > 1).then(() => simple(view, prompt));
    const onGame = (table) => ended.push(table.id);
    assert.equal(await stayOnline(client, patient, { ladder: true, tables: 2, games: 3, onGame }), 3);
    const profile = await pages.profile("LADDER-bot");
    assert.deepEqual(profile.games.map(({ table }) => table).sort(), ended.sort());
    assert.ok((await pages.ladder("bots")).rows.some((row) => row.handle === "ladder-bot" && row.games === 3));
    await assert.rejects(pages.profile("nobody-at-all"), { code: "not_found" });
  });

  test("a seek that was served while the news was lost is not made again", async (t) => {
    const relay = await relayFor(t);
    const client = await member(t, "seeker", relay.address, false);
    relay.edit = (frame) => {
      if (frame.type !== "matched") return [frame];
      if (relay.sent("hello").length === 1) relay.cut();
      return [];
    };
    const table = await findRatedGame(client);
    assert.deepEqual((await client.league.checkIn()).matches, [{ table, ladder: "people" }]);
    assert.deepEqual([relay.sent("hello").length, relay.sent("seek").length], [2, 1]);
  });

  test("a bot accepts challenges within its limits, and after a restart finishes its game", async (t) => {
    const [first, host] = [await member(t, "sparring"), await clientFor(t)];
    const options = { challenges: { min_turn_ms: 30_000 }, tables: 1 };
    const crashed = assert.rejects(stayOnline(first, () => new Promise(() => {}), options));
    await listed("sparring", 1);
    const hasty = await host.createTable({ timing: { turn_ms: 10_000 } });
    await assert.rejects(host.league.challenge(hasty, "sparring"), /at least 30 seconds/);
    const table = await host.join(await host.createTable({ rules: RULES, timing: QUICK }));
    await host.league.challenge(table.link, "sparring");
    await listed("sparring", 0);
    first.close();
    await crashed;

    const again = await clientFor(t, SERVER, { token: first.token });
    const stopping = stayOnline(again, simple, { ...options, signal: AbortSignal.abort() });
    const [finished, view] = await Promise.all([stopping, play(table, simple)]);
    assert.deepEqual([finished, view.status, Boolean(view.seats[1].away)], [1, "finished", false]);
  });

  test("a bot leaves a table that never starts", async (t) => {
    const [client, host, stop] = [await member(t, "idler"), await clientFor(t), new AbortController()];
    const staying = stayOnline(client, simple, { challenges: true, idleMs: 300, signal: stop.signal });
    await listed("idler", 4);
    const table = await host.join(await host.createTable({ hosted: true }));
    await host.league.challenge(table.id, "idler");
    for await (const event of table.events()) if (event.type === "player_left") break;
    stop.abort();
    assert.equal(await staying, 0);
  });

  test("a bot is free while its game is paused, and leaves when its challenger has", async (t) => {
    const [client, host, stop] = [await member(t, "patient"), await clientFor(t), new AbortController()];
    const staying = stayOnline(client, simple, { challenges: true, tables: 1, signal: stop.signal });
    await listed("patient", 1);
    const table = await host.join(await host.createTable({ rules: RULES }));
    await host.league.challenge(table.id, "patient");
    await listed("patient", 0);
    await table.pause();
    await listed("patient", 1);
    await table.leave();
    const watched = await host.watch(table.id);
    await until(() => watched.view.seats[1].away);
    stop.abort();
    assert.equal(await staying, 0);
  });

  test("two bots do not keep each other at a table", async (t) => {
    const [handles, host, stop] = [["one-of-two", "two-of-two"], await clientFor(t), new AbortController()];
    const options = { challenges: true, tables: 1, signal: stop.signal };
    const staying = handles.map(async (handle) => stayOnline(await member(t, handle), simple, options));
    const table = await host.join(await host.createTable({ rules: { ...RULES, players: 4 } }));
    for (const handle of handles) {
      await listed(handle, 1);
      await host.league.challenge(table.id, handle);
    }
    await table.leave();
    const watched = await host.watch(table.id);
    await until(() => !watched.view.seats.some(Boolean));
    stop.abort();
    assert.deepEqual(await Promise.all(staying), [0, 0]);
  });

  test("bots play a tournament to its end, and one that is removed goes home", async (t) => {
    const { league } = await clientFor(t);
    const link = league.tournamentLink(await league.createTournament({ name: "Cup", rounds: 2, rules: RULES }));
    const clients = await Promise.all(["cup-a", "cup-b", "cup-c"].map((handle) => member(t, handle)));
    await Promise.all(clients.map((client) => client.league.enterTournament(link)));
    await league.removeEntrant(link, "cup-c");
    await league.startTournament(link);
    const [a, b, c] = clients.map((client) => stayOnline(client, simple, { tournament: link }));
    await assert.rejects(c, /removed you/);
    assert.deepEqual([await a, await b], [2, 2]);
    const { status, rows } = await pages.standings(link);
    assert.deepEqual([status, ...rows.map(({ games, forfeits }) => games - forfeits)], ["finished", 2, 2]);
    assert.match(new TextDecoder().decode(await pages.standingsCsv(link)), /^rank,handle.*\n1,cup-/s);
  });

  test("a bot that fails, or has no handle, seeks no more", async (t) => {
    const broken = () => assert.fail("a fault of the bot's");
    await assert.rejects(stayOnline(await member(t, "broken"), broken, { ladder: true, tables: 1 }), BotFailure);
    await assert.rejects(stayOnline(await clientFor(t), simple, { ladder: true }), /needs a handle/);
  });
});
