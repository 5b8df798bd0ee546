import { connect, play } from "continental-client";
import greedy from "./greedy.mjs";

const client = await connect(process.argv[2], { name: "Greedy" });

async function oneGame() {
  const table = await client.join(await client.createTable({ timing: { bot_ms: 0, pause_ms: 0 } }));
  await table.fillWithBots("easy");
  const view = await play(table, greedy);
  console.log(table.link, "Winners:", view.winners);
}

await Promise.all([oneGame(), oneGame(), oneGame()]);
client.close();
