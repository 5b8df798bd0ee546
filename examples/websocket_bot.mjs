// node websocket_bot.mjs [URL]      Node 20 needs: node --experimental-websocket websocket_bot.mjs
const socket = new WebSocket(process.argv[2] ?? "ws://127.0.0.1:8765/v1/ws");
const send = (command) => socket.send(JSON.stringify(command));
const wishes = ["lay_down", "lay_off", "discard", "draw", "pass"];

function fail(message) {
  console.error(message);
  process.exit(1);
}

socket.onerror = () => fail(`cannot talk to ${socket.url}: is \`continental serve\` running?`);

socket.onopen = () => {
  send({ type: "hello", name: "Node" });
  send({ type: "create_table", timing: { bot_ms: 0, pause_ms: 0 } });
};

socket.onmessage = ({ data }) => {
  const frame = JSON.parse(data);
  if (frame.type === "table_created") {
    for (const type of ["join", "add_bot", "add_bot", "add_bot"]) send({ type, table: frame.table });
  }
  if (frame.type === "error" && frame.code !== "too_late") fail(frame.message);

  const moves = frame.prompt?.moves ?? []; // each one is legal, and ready to send
  const [move] = wishes.flatMap((wish) => moves.filter(({ type }) => type === wish));
  if (move) send(move);

  const end = frame.events?.find(({ type }) => type === "game_ended");
  if (end) {
    console.log("I had seat 0. Totals:", end.totals, "Winners:", end.winners);
    socket.close();
  }
};
