import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { connect, stayOnline } from "continental-client";
import greedy from "./greedy.mjs";

const [handle, server, games = Infinity] = process.argv.slice(2);
const file = `${handle}.token`;

const client = await connect(server, existsSync(file) ? { token: readFileSync(file, "utf8") } : { name: handle });
writeFileSync(file, client.token, { mode: 0o600 });
await client.league.register(handle, { bot: true });

const stop = new AbortController();
process.once("SIGINT", () => stop.abort());
await stayOnline(client, greedy, {
  ladder: true,
  games: Number(games),
  signal: stop.signal,
  onGame: (table) => console.log(table.link, "Winners:", table.view.winners),
});
client.close();
