// A relay between the SDK and a real server, which loses or changes the frames that a test names.
import { once } from "node:events";
import { WebSocket, WebSocketServer } from "ws";
import { connect } from "../../clients/js/src/index.js";

export const SERVER = process.env.TEST_SERVER;
// Nothing runs out, however busy the machine.
export const QUICK = { bot_ms: 0, pause_ms: 0, window_ms: 60_000, turn_ms: 3_600_000 };
const ONE_DEAL = { contracts: [{ trios: 2 }] };

class Relay {
  commands = [];
  /** By a command's type: the errors with which its next sendings are answered, unforwarded. */
  refusals = {};
  /** The next command of each of these types is carried out, and the connection then cut. */
  loseReplyTo = new Set();
  /** Gives the frames to send in place of one from the server. */
  edit = (frame) => [frame];
  passable = true;
  listener = new WebSocketServer({ host: "127.0.0.1", port: 0, verifyClient: (_, done) => done(this.passable, 503) });

  constructor() {
    this.listener.on("connection", (near) => this.#carry(near));
  }

  get address() {
    return `127.0.0.1:${this.listener.address().port}`;
  }

  sent(type) {
    return this.commands.filter((command) => command.type === type);
  }

  cut() {
    for (const near of this.listener.clients) near.close(1012);
  }

  #carry(near) {
    const far = new WebSocket(`${SERVER.replace("http", "ws")}/v1/ws`);
    const opened = new Promise((resolve) => far.on("open", resolve));
    const doomed = new Set();
    near.on("close", () => opened.then(() => far.close()));
    near.on("message", (text) => {
      const command = JSON.parse(text);
      this.commands.push(command);
      const error = this.refusals[command.type]?.shift();
      if (error) return near.send(JSON.stringify({ type: "error", message: "not now", re: command.id, ...error }));
      if (this.loseReplyTo.delete(command.type)) doomed.add(command.id);
      opened.then(() => far.send(`${text}`));
    });
    far.on("message", (text) => {
      const frame = JSON.parse(text);
      if (doomed.has(frame.re)) near.terminate();
      else for (const edited of this.edit(frame)) near.send(JSON.stringify(edited));
    });
  }
}

export async function relayFor(test) {
  const relay = new Relay();
  await once(relay.listener, "listening");
  test.after(() => {
    relay.cut();
    relay.listener.close();
  });
  return relay;
}

export async function clientFor(test, server = SERVER, options = {}) {
  const client = await connect(server, options);
  test.after(() => client.close());
  return client;
}

/** The client has seat 0 and the first turn, and its `draw` prompt has come. */
export async function againstBots(client, timing = {}, options = {}) {
  const id = await client.createTable({ rules: ONE_DEAL, timing: { ...QUICK, ...timing }, seed: 1, dealer: 3 });
  const table = await client.join(id, options);
  await table.fillWithBots();
  await until(() => table.prompt);
  return table;
}

export async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 5));
}

/** Melds when it can, and otherwise takes the first move listed. */
export const simple = (_, { moves }) => moves.find(({ type }) => type.startsWith("lay_")) ?? moves[0];
