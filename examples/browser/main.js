import { draw, say } from "./draw.js";
import { connect } from "./sdk/index.js";

const server = new URLSearchParams(location.search).get("server") ?? "127.0.0.1:8765";

async function start() {
  const client = await connect(server, {
    name: "Ada",
    token: localStorage.getItem(server) ?? undefined,
    onStatus: (status) => say(status === "online" ? "" : "Reconnecting…"),
  });
  localStorage.setItem(server, client.token);

  if (!location.hash) {
    const id = await client.createTable({ rules: { players: 2, contracts: [{ trios: 2 }] } });
    location.hash = `table=${id}`;
  }
  const table = await client.join(location.href, { comeBack: false, onFrame: (_, table) => draw(table) });
  await table.fillWithBots("easy");
  await table.untilOver();
}

start().catch((error) => {
  if (error.code === "bad_token") localStorage.removeItem(server);
  say(error.message);
});
