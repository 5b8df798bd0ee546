// One websocket, from opening to loss: it matches replies to commands, and notices silence.

import { ClientError, Refused } from "./errors.js";

/** @import { AnyFrame } from "../types/protocol.js" */

const SUBPROTOCOL = "continental.v1.json";
const MAX_COMMAND_BYTES = 16 * 1024;
const OPEN_MS = 10_000;
// After a bot has held the thread, timers run before the frames that came meanwhile are read.
const READING_MS = 50;

/** Node has a WebSocket of its own from version 22. @returns {Promise<typeof WebSocket>} */
async function loadWebSocket() {
  try {
    const WebSocket = globalThis.WebSocket ?? (await import("ws")).WebSocket;
    if (!WebSocket) throw new Error("the bundle was made for browsers");
    return WebSocket;
  } catch (cause) {
    const advice = "use Node 22 or later, or install `ws` and leave it out of the bundle, as with --external:ws";
    throw new ClientError(`there is no WebSocket, and the package \`ws\` did not load (${cause}): ${advice}`, {
      cause,
    });
  }
}

/** Is used once: a lost socket is replaced, never mended. */
export class Socket {
  /** Why it was lost, or undefined while it lives. @type {string | undefined} */
  loss;
  /** @type {(WebSocket & {terminate?: () => void}) | undefined} */
  #websocket;
  /** @type {Map<unknown, (reply: AnyFrame | undefined) => void>} */
  #awaited = new Map();
  #lastId = 0;
  /** The first of these to run out loses the socket, and any frame stops them all. @type {ReturnType<typeof setTimeout>[]} */
  #silenceTimers = [];
  #owner;

  /** @param {{onOpen: () => void, onFrame: (frame: AnyFrame) => void, onLoss: () => void}} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  /** Throws only if no socket can ever be had. @param {string} url */
  async open(url) {
    const WebSocket = await loadWebSocket();
    if (this.loss) return;
    try {
      this.#websocket = new WebSocket(url, SUBPROTOCOL);
    } catch (error) {
      return this.drop(/** @type {Error} */ (error).message);
    }
    this.#websocket.onopen = () => this.loss || this.#owner.onOpen();
    this.#websocket.onmessage = ({ data }) => this.loss || this.#receive(data);
    this.#websocket.onerror = (event) => this.drop(("message" in event && `${event.message}`) || "the socket failed");
    this.#websocket.onclose = ({ code, reason }) => this.drop(reason || `the socket closed with code ${code}`);
    this.expectFrame(OPEN_MS);
  }

  /** Gives the reply, or undefined if the socket is lost first. @param {object} command @returns {Promise<AnyFrame | undefined>} */
  async ask(command) {
    if (this.loss) return undefined;
    const id = ++this.#lastId;
    const text = JSON.stringify({ ...command, id });
    if (new TextEncoder().encode(text).length > MAX_COMMAND_BYTES) {
      throw new Refused({ code: "bad_message", message: `a command has at most ${MAX_COMMAND_BYTES} bytes` });
    }
    this.#websocket?.send(text);
    return new Promise((resolve) => this.#awaited.set(id, resolve));
  }

  /** The socket counts as lost unless some frame comes in time. @param {number} withinMs */
  expectFrame(withinMs) {
    if (this.loss) return;
    const giveUp = () => this.drop(`no answer within ${withinMs / 1000} seconds`);
    this.#silenceTimers.push(setTimeout(() => this.#silenceTimers.push(setTimeout(giveUp, READING_MS)), withinMs));
  }

  /** Ends the socket, and tells the owner once. @param {string} cause */
  drop(cause) {
    if (this.loss) return;
    this.loss = cause;
    this.#expectNothing();
    this.#websocket?.close();
    this.#websocket?.terminate?.(); // `ws` would keep the process alive while it waited for a dead peer.
    this.#owner.onLoss();
    for (const settle of this.#awaited.values()) settle(undefined);
    this.#awaited.clear();
  }

  /** @param {string} text */
  #receive(text) {
    const frame = frameIn(text);
    if (!frame) return this.drop("what answers there does not speak Continental's protocol");
    this.#expectNothing();
    // The server cannot name a command that it could not read, but it answers in order.
    const unread = frame.type === "error" && frame.code === "bad_message";
    const id = frame.re ?? (unread ? this.#awaited.keys().next().value : undefined);
    const settle = this.#awaited.get(id);
    this.#awaited.delete(id);
    settle?.(frame);
    this.#owner.onFrame(frame);
  }

  #expectNothing() {
    for (const timer of this.#silenceTimers.splice(0)) clearTimeout(timer);
  }
}

/** @param {string} text @returns {AnyFrame | undefined} */
function frameIn(text) {
  try {
    const frame = JSON.parse(text);
    return typeof frame.type === "string" ? frame : undefined;
  } catch {
    return undefined;
  }
}
