// Runs a bot at a table on a server.

import { BotFailure, ClientError, refusedWith } from "../errors.js";
import { Driver } from "./driver.js";

/** @import { AnyBot } from "./driver.js" */
/** @import { Answer, Table } from "../table.js" */
/** @import { Prompt, View } from "../../types/protocol.js" */

/**
 * Plays the seat to the end of the game, and gives the last view. The bot sees every event, but is asked only the
 * newest prompt. If it crashes, hangs or moves illegally, a house bot takes its seat and `BotFailure` is thrown.
 * @param {Table} table @param {AnyBot} bot
 * @returns {Promise<View>}
 */
export async function play(table, bot) {
  const { comeBack } = table;
  // A seat that times out while its bot thinks is taken back only afterwards, or the others would wait again and again.
  table.comeBack = false;
  try {
    await answerPrompts(table, new Driver(bot), comeBack);
  } catch (error) {
    if (error instanceof BotFailure) await table.leave().catch(() => {}); // The bot's failure is the news.
    throw error;
  } finally {
    table.comeBack = comeBack;
  }
  return table.view;
}

/** @param {Table} table @param {Driver} driver @param {boolean} comeBack */
async function answerPrompts(table, driver, comeBack) {
  const over = table.untilOver();
  over.catch(() => {}); // Reading the table throws the same.
  /** @type {Prompt | undefined} */
  let answered;

  const act = async () => {
    if (comeBack && table.timedAway && table.view.status !== "finished") await table.join();
    const { view, seat, prompt } = table;
    if (seat === undefined) throw new ClientError("a watcher cannot play: join the table");
    if (table.backlog || view.status === "finished") return;
    if (!prompt?.moves.length || prompt === answered) return;
    answered = prompt;
    const move = await Promise.race([driver.choose(view, seat, prompt), over]);
    if (move) await make(table, move);
    else if (table.view.seats[seat]?.away) {
      throw new BotFailure("the bot gave no answer, and a house bot finished the game in its seat");
    }
  };

  const frames = table[Symbol.asyncIterator](); // keeps those that come while the bot thinks
  await act();
  for await (const frame of frames) {
    if (frame.type === "update") driver.see(frame.events);
    else answered = undefined; // The server may have lost the answer.
    await act();
  }
}

/** @param {Table} table @param {Answer} move */
async function make(table, move) {
  if (move.prompt !== table.prompt?.id) return;
  try {
    await table.move(move);
  } catch (cause) {
    if (!refusedWith(cause, "illegal_move", "bad_message")) throw cause;
    throw new BotFailure(`the bot's move ${JSON.stringify(move)} was refused: ${cause}`, { cause });
  }
}
