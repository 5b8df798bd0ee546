// The toy on boardgame.io at its cheapest: in memory, websockets only, no deltaState, no undo, no credentials.

const { INVALID_MOVE } = require("boardgame.io/core");
const { Server, SocketIO } = require("boardgame.io/server");
const { deal, announce } = require("./toy.cjs");

const game = {
  name: "toy",
  disableUndo: true,
  setup: () => ({ ...deal(), drawn: false }),
  playerView: ({ G, playerID }) => ({ hand: G.hands[playerID], top: G.top, stock: G.stock.length, drawn: G.drawn }),
  moves: {
    draw({ G, playerID }) {
      if (G.drawn) return INVALID_MOVE;
      G.hands[playerID].push(G.stock.pop());
      G.drawn = true;
    },
    discard({ G, playerID, events }, place) {
      if (!G.drawn || G.hands[playerID][place] === undefined) return INVALID_MOVE;
      G.stock.unshift(G.top);
      [G.top] = G.hands[playerID].splice(place, 1);
      G.drawn = false;
      events.endTurn();
    },
  },
};

const transport = new SocketIO({ socketOpts: { transports: ["websocket"], perMessageDeflate: false } });
// `run` would listen on every address, and adds only the lobby, which the toy does without.
const { app, db } = Server({ games: [game], transport, origins: [] });
const listener = app.listen(0, "127.0.0.1", () => announce(listener));
// Each move copies its match's log, which an endless game would make ever dearer.
setInterval(() => db.log.clear(), 5000);
