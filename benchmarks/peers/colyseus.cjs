// The toy on Colyseus, as three rooms: one that syncs state, one that stores each move first, and one that sends plain messages.

const { Room, Server } = require("@colyseus/core");
const { schema, StateView } = require("@colyseus/schema");
const { WebSocketTransport } = require("@colyseus/ws-transport");
const Redis = require("ioredis");
const { SEATS, deal, announce } = require("./toy.cjs");

class Toy extends Room {
  maxClients = SEATS;

  onCreate() {
    this.patchRate = null; // the 50 ms timer would cap a table at 20 moves a second
    Object.assign(this, deal(), { turn: 0, drawn: false });
    this.onMessage("draw", (client) => {
      if (client.userData.seat !== this.turn || this.drawn) return;
      const card = this.stock.pop();
      this.hands[this.turn].push(card);
      this.drawn = true;
      this.store({ type: "draw" }, () => this.tellDrawn(client, card));
    });
    this.onMessage("discard", (client, place) => {
      const hand = this.hands[this.turn];
      if (client.userData.seat !== this.turn || !this.drawn || hand[place] === undefined) return;
      this.stock.unshift(this.top);
      [this.top] = hand.splice(place, 1);
      this.drawn = false;
      this.turn = (this.turn + 1) % SEATS;
      this.store({ type: "discard", place }, () => this.tellDiscarded(client));
    });
  }

  store(_move, tell) {
    tell();
  }

  onJoin(client) {
    client.userData = { seat: this.clients.length - 1 };
  }
}

const Seat = schema({ hand: { array: "uint8", view: true } });
const State = schema({ seats: [Seat], top: "uint8", stock: "uint8", turn: "uint8" });

class Synced extends Toy {
  onCreate() {
    super.onCreate();
    this.state = new State();
    for (const cards of this.hands) {
      const seat = new Seat();
      seat.hand.push(...cards);
      this.state.seats.push(seat);
    }
    this.hands = this.state.seats.map((seat) => seat.hand);
  }

  onJoin(client) {
    super.onJoin(client);
    client.view = new StateView();
    client.view.add(this.state.seats[client.userData.seat]);
  }

  tellDrawn() {
    this.state.stock = this.stock.length;
    this.broadcastPatch();
  }

  tellDiscarded() {
    this.state.stock = this.stock.length;
    this.state.top = this.top;
    this.state.turn = this.turn;
    this.broadcastPatch();
  }
}

const redis = process.env.REDIS_SOCKET && new Redis({ path: process.env.REDIS_SOCKET, enableAutoPipelining: true });

class Durable extends Synced {
  store(move, tell) {
    redis.xadd(this.roomId, "*", "move", JSON.stringify(move)).then(tell);
  }
}

class Plain extends Toy {
  tellDrawn(client, card) {
    client.send("drew", { seat: this.turn, card });
    this.broadcast("drew", { seat: this.turn }, { except: client });
  }

  tellDiscarded(client) {
    this.broadcast("discarded", { seat: client.userData.seat, card: this.top, turn: this.turn });
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("synced", Synced);
server.define("durable", Durable);
server.define("plain", Plain);
server.listen(0, "127.0.0.1").then(() => announce(transport.server));
