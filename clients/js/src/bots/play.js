// Runs a bot at a table on a server.

import { BotFailure, ClientError, refusedWith } from "../errors.js";
import { notify } from "../waiting.js";
import { Driver } from "./driver.js";

/** @import { AnyBot } from "./driver.js" */
/** @import { Answer, Table } from "../table.js" */
/** @import { Prompt, View } from "../../types/protocol.js" */

/**
 * A move that was dropped because its prompt's time had run out.
 * @typedef {{table: string, move: Answer, tookMs: number, allowedMs: number}} LateAnswer
 */

/** @param {LateAnswer} late */
function warnOf({ table, move, tookMs, allowedMs }) {
  const times = `it took ${Math.round(tookMs)} ms, and ${allowedMs} ms was allowed`;
  console.warn(`At table ${table} the bot's \`${move.type}\` came too late: ${times}.`);
}

/**
 * Plays the seat to the end of the game, and gives the last view. The bot sees every event, but is asked only the
 * newest prompt. If it crashes, hangs or moves illegally, a house bot takes its seat and `BotFailure` is thrown.
 * @param {Table} table @param {AnyBot} bot
 * @param {{onLate?: (late: LateAnswer) => void}} [options] By default, an answer that misses its clock gets a warning.
 * @returns {Promise<View>}
 */
export async function play(table, bot, { onLate = warnOf } = {}) {
  const { comeBack } = table;
  // A seat that times out while its bot thinks is taken back only afterwards, or the others would wait again and again.
  table.comeBack = false;
  try {
    await answerPrompts(table, new Driver(bot), comeBack, onLate);
  } catch (error) {
    if (error instanceof BotFailure) await table.leave().catch(() => {}); // The bot's failure is the news.
    throw error;
  } finally {
    table.comeBack = comeBack;
  }
  return table.view;
}

/** @param {Table} table @param {Driver} driver @param {boolean} comeBack @param {(late: LateAnswer) => void} onLate */
async function answerPrompts(table, driver, comeBack, onLate) {
  const over = table.untilOver();
  over.catch(() => {}); // Reading the table throws the same.
  /** @type {Prompt | undefined} */
  let answered;
  /** The server's time of the step that brought the open prompt. @type {number | undefined} */
  let askedAt;

  const act = async () => {
    if (comeBack && table.timedAway && table.view.status !== "finished") await table.join();
    const { view, seat, prompt } = table;
    if (seat === undefined) throw new ClientError("a watcher cannot play: join the table");
    if (table.backlog || view.status === "finished") return;
    if (!prompt?.moves.length || prompt === answered) return;
    answered = prompt;
    const began = performance.now();
    const move = await Promise.race([driver.choose(view, seat, prompt), over]);
    if (!move) {
      if (!table.view.seats[seat]?.away) return;
      throw new BotFailure("the bot gave no answer, and a house bot finished the game in its seat");
    }
    if ((await make(table, move)) || move.type === "pass") return;
    const usual = prompt.kind === "may_i" ? view.timing.window_ms : view.timing.turn_ms;
    const allowedMs = askedAt && prompt.deadline ? prompt.deadline - askedAt : usual;
    const late = { table: table.id, move, tookMs: performance.now() - began, allowedMs };
    if (late.tookMs >= late.allowedMs) notify(onLate, late); // or else the card had gone to another seat
  };

  const frames = table[Symbol.asyncIterator](); // keeps those that come while the bot thinks
  await act();
  for await (const frame of frames) {
    if (frame.prompt) askedAt = frame.at;
    if (frame.type === "update") driver.see(frame.events);
    else answered = undefined; // The server may have lost the answer.
    await act();
  }
}

/** Gives whether the move was made. @param {Table} table @param {Answer} move */
async function make(table, move) {
  if (move.prompt !== table.prompt?.id) return false;
  try {
    return await table.move(move);
  } catch (cause) {
    if (!refusedWith(cause, "illegal_move", "bad_message")) throw cause;
    throw new BotFailure(`the bot's move ${JSON.stringify(move)} was refused: ${cause}`, { cause });
  }
}
