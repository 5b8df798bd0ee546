// The SDK's client for the player whom this browser remembers.

import { batch } from "@preact/signals";
import type { AnyFrame, ClientOptions, ConnectionStatus } from "continental-client";
import { Client, ClientError, Refused, refusedWith } from "continental-client";
import { isClub } from "../club/closed";
import { credentials, fetchCookiePlayers, SERVER } from "../shared/http";
import { reactive, until } from "../shared/reactive";
import { namesTable, routeOf, router, START } from "../shared/router";
import { tabStore } from "../shared/storage";
import { DEVICE } from "./device-label";
import type { KeptPlayer } from "./players";
import * as players from "./players";
import { faultOfName } from "./players";

const HEARTBEAT_MS = 4_400;
const OFFLINE_SILENCE_MS = 750;
const RECALL_AGAIN_MS = 2_000;

/** A client of the server in the page's own folder, so that it also works under a proxy's prefix. */
export const newClient = (options: ClientOptions) =>
  new Client(SERVER, {
    device: DEVICE,
    patienceMs: Infinity,
    heartbeatMs: HEARTBEAT_MS,
    ...options,
  });

class Account {
  /** Undefined until the player has a name. */
  @reactive accessor client: Client | undefined;
  /** What stands in the name field, until it is the player's name. */
  @reactive accessor typedName: string | undefined;
  /** Why the latest name was not accepted. */
  @reactive accessor nameRefusal: ClientError | undefined;
  /** The name of the player whose token this browser has just lost. */
  @reactive accessor signedOut: string | undefined;
  /** Whether this tab has just followed another tab to a new player. */
  @reactive accessor switchedElsewhere = false;
  /** A recovery key that the player has made and not yet put away. It outlasts any change of screen. */
  @reactive accessor newRecoveryKey: string | undefined;
  /** While the cookie is being asked for an earlier player: how that goes. */
  @reactive accessor recalling: "connecting" | "lost" | undefined;
  /** Ends when it is known whether this browser has a player. */
  recalled: Promise<void> = Promise.resolve();
  /** Whom `client` connects as. */
  @reactive private accessor player: KeptPlayer = { name: "" };
  /** A name that the server has not confirmed yet. */
  @reactive private accessor wantedName: string | undefined;
  @reactive private accessor clientStatus: ConnectionStatus = "closed";

  constructor() {
    credentials.token = () => (isClub.peek() ? this.token : undefined);
    // A phone that slept wakes with a socket that may only look open.
    document.addEventListener("visibilitychange", () => document.hidden || this.client?.probe());
    addEventListener("online", () => this.client?.probe());
    // A server on this machine still answers when the network has gone.
    addEventListener("offline", () => this.client?.probe(OFFLINE_SILENCE_MS));
    addEventListener("storage", () => this.#followOtherTab());
  }

  get status() {
    return this.recalling ?? this.clientStatus;
  }

  get name() {
    return this.wantedName ?? this.player.name;
  }

  /** What the name field shows. */
  get nameInField() {
    return this.typedName ?? (this.name || this.signedOut) ?? "";
  }

  /** Undefined for a newcomer, until the server has answered. */
  get id() {
    return this.player.player;
  }

  /** The token by which this tab connects, also before the server has answered. */
  get token() {
    return this.player.token;
  }

  /** Whether the server's operator has shut this player out. */
  get banned() {
    return this.status === "closed" && refusedWith(this.client?.failure, "not_allowed");
  }

  /** Connects as the kept player. The browser may have purged its storage, so with none the cookie is asked. */
  open() {
    const [shown, first] = [tabStore.load("player"), players.keptPlayers()[0]?.player];
    // The tab may have slept while another switched players.
    this.switchedElsewhere = Boolean(shown && first && shown !== first);
    if (this.switchedElsewhere && namesTable(routeOf(location.hash))) history.replaceState(history.state, "", "#");
    if (players.keptPlayers().length) this.#connect();
    else this.recalled = this.#recall().then(() => this.#connect());
  }

  /** Gives the player the name in the name field, or makes a player of it. It gives false if that is no name. */
  confirmName() {
    if (faultOfName(this.nameInField)) return false;
    this.introduce(this.nameInField.trim().normalize());
    this.typedName = undefined;
    return true;
  }

  /** Makes a player of this name, or renames the present one. */
  async introduce(name: string) {
    const isNew = name !== this.name;
    this.nameRefusal = this.signedOut = undefined;
    if (isNew) this.wantedName = name;
    if (this.recalling) await this.recalled;
    if (this.status === "closed") this.#connect(name);
    if (!isNew) return;
    try {
      if (name !== this.player.name) await this.client?.rename(name);
      if (this.client) this.#remember(this.client);
    } catch (error) {
      if (!(error instanceof ClientError)) throw error;
      this.nameRefusal = error;
    }
    if (this.wantedName === name) this.wantedName = undefined;
  }

  /** Plays as another player from now on. The present one stays in the browser. */
  switchTo(player: KeptPlayer) {
    players.putFirst(player);
    this.#switchToFirst();
  }

  #switchToFirst() {
    if (this.client) this.#leaveTable();
    this.signedOut = this.nameRefusal = this.wantedName = this.typedName = this.newRecoveryKey = undefined;
    this.switchedElsewhere = false;
    this.#connect();
  }

  /** Waits until the first attempt to connect has ended, well or not. */
  #settled() {
    return until(() => this.status !== "connecting");
  }

  /** The client, if it is online once the first attempt has ended. Otherwise it throws the cause. */
  async online() {
    await this.#settled();
    if (this.client?.connected) return this.client;
    throw this.client?.failure ?? this.nameRefusal ?? new Refused({ code: "offline" });
  }

  /** No answer is not the same as no player, so it asks until it has one. */
  async #recall() {
    this.recalling = "connecting";
    while (true) {
      try {
        return players.addMissing(await fetchCookiePlayers());
      } catch (error) {
        if (!(error instanceof Refused && (error.isPassing || error.code === "offline"))) return undefined;
        this.recalling = "lost";
        await new Promise((resolve) => setTimeout(resolve, RECALL_AGAIN_MS));
      }
    }
  }

  /** Connects as the kept player, or else as a new one if there is a name. */
  #connect(name: string = this.wantedName ?? "") {
    const earlier = this.client;
    const player = players.keptPlayers()[0] ?? { name };
    const options: ClientOptions = {
      ...player,
      onStatus: (_, client) => client === this.client && this.#statusChanged(client),
      onFrame: (frame, client) => client === this.client && this.#receive(frame, client),
    };
    batch(() => {
      this.recalling = undefined;
      this.player = player;
      tabStore.save("player", player.player);
      this.client = player.name ? newClient(options) : undefined;
      this.clientStatus = this.client?.status ?? "closed";
      earlier?.close();
    });
  }

  #receive(frame: AnyFrame, client: Client) {
    if (frame.type === "welcome") this.#remember(frame);
    if (frame.type === "renamed") this.#remember({ player: client.player, token: client.token, name: frame.name });
    // A failure here is made good at the next connection.
    if (frame.type === "welcome") fetchCookiePlayers({ remember: frame.token }).catch(() => {});
  }

  #remember({ player, token, name }: Required<KeptPlayer>) {
    if (!token) return;
    tabStore.save("player", player);
    this.player = { player, token, name };
    players.update(this.player);
  }

  #statusChanged({ status, failure }: Client) {
    this.clientStatus = status;
    if (failure instanceof Refused && failure.cause === "members_only") {
      isClub.value = true; // It was closed after this page was loaded.
      this.wantedName = undefined;
      this.#connect("");
    }
    if (refusedWith(failure, "bad_token")) this.recalled = this.#loseToken();
    if (refusedWith(failure, "bad_message") && !this.player.token) {
      this.nameRefusal = failure;
      this.#connect("");
    }
  }

  /** The device was signed out, or the server has forgotten it. Nobody new is made unasked. */
  async #loseToken() {
    const lost = this.player;
    players.forget(lost.token);
    await this.#recall();
    const same = players.keptPlayers().find(({ player }) => player === lost.player);
    if (same) players.putFirst(same);
    else this.signedOut = lost.name;
    if (!same && players.keptPlayers().length) this.#leaveTable();
    this.#connect("");
  }

  /** All tabs of a browser play as one player, or a tab would show one player's cards to the next. */
  #followOtherTab() {
    const [first, ...others] = players.keptPlayers();
    if (!first || this.recalling) return;
    if (!this.client) return this.open();
    // Between the other tab's two writes, this player is both the first and one of the others.
    if (first.player === this.id) return;
    // A player who is no longer kept was signed out, which this tab's own connection will hear of.
    if (!others.some(({ player }) => player && player === this.id)) return;
    this.#switchToFirst();
    this.switchedElsewhere = true;
  }

  /** The next player has no business at the last one's table. */
  #leaveTable() {
    if (namesTable(router.route)) router.replace(START);
  }
}

export const account = new Account();
