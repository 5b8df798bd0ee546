// Runs a bot as a child process of `continental`, which sends it frames and reads its moves, one JSON value a line:
//
//     continental arena "exec:node node_modules/continental-client/exec.js bot.mjs" normal

import { Console } from "node:console";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { Driver } from "./src/bots/driver.js";
import { Mirror } from "./src/mirror.js";

const [file, name = "default"] = process.argv.slice(2);

/** @param {string} problem @returns {never} */
function refuse(problem) {
  console.error(problem);
  process.exit(2);
}

if (!file) refuse("usage: node exec.js FILE [EXPORT]");
// Standard output is for moves alone.
globalThis.console = new Console(process.stderr);
const exported = await import(pathToFileURL(file).href);
if (!exported[name]) refuse(`${file} has no export \`${name}\`: name one of [${Object.keys(exported)}] after the file`);

/** @type {{mirror: Mirror, driver: Driver} | undefined} */
let game;
for await (const line of createInterface({ input: process.stdin })) {
  const frame = JSON.parse(line);
  if (frame.type === "snapshot") {
    const goesOn = game?.mirror.table === frame.table && game?.mirror.view.status !== "finished";
    game = { mirror: new Mirror(frame), driver: game && goesOn ? game.driver : new Driver(exported[name]) };
    for (const update of frame.missed ?? []) game.driver.see(update.events);
  } else if (frame.type === "update" && game) {
    game.mirror.apply(frame);
    game.driver.see(frame.events);
  }
  if (frame.prompt?.moves.length && game?.mirror.seat !== undefined) {
    const move = await game.driver.choose(game.mirror.view, game.mirror.seat, frame.prompt);
    process.stdout.write(`${JSON.stringify(move)}\n`);
  }
}
