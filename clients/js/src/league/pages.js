// The league's pages and a club's standings, over HTTP.

import { DEFAULT_SERVER, parseAddress, tableIdOf } from "../address.js";
import { CannotConnect, Refused } from "../errors.js";
import { Opaque } from "../values.js";
import { tournamentIdOf } from "./league.js";

/** @import { ClubStandings, GameOutcome, Ladder, LadderPage, LiveGame, LiveGames, OnlineBot, ProfilePage, Standings } from "../../types/protocol.js" */

const PATIENCE_MS = 15_000;

/** Reads a server's ladders, profiles and standings. It tries each request once. */
export class LeaguePages extends Opaque {
  #server;
  #token;

  /**
   * @param {string} [server]
   * @param {string | (() => string | undefined)} [token] A member's, or what gives it. A club answers nothing without one.
   */
  constructor(server = DEFAULT_SERVER, token = undefined) {
    super();
    this.#token = token;
    this.#server = parseAddress(server).server;
  }

  /** @param {Ladder} ladder @param {string} [cursor] The `next` of the page before. @returns {Promise<LadderPage>} */
  ladder(ladder, cursor = "") {
    return this.#read(`ladders/${encodeURIComponent(ladder)}?${new URLSearchParams({ cursor })}`);
  }

  /** @param {string} handle @param {string} [cursor] The `next` of the page before. @returns {Promise<ProfilePage>} */
  profile(handle, cursor = "") {
    return this.#read(`players/${encodeURIComponent(handle.trim())}?${new URLSearchParams({ cursor })}`);
  }

  /** The newest ladder games in play. @returns {Promise<LiveGame[]>} */
  async liveGames() {
    return (await this.#read("live")).games;
  }

  /** Those `games`, and the ones that have just `finished`. @returns {Promise<LiveGames>} */
  latestGames() {
    return this.#read("live");
  }

  /** The places and forfeits of any finished game. @param {string} table @returns {Promise<GameOutcome>} */
  async result(table) {
    return this.#read(`tables/${tableIdOf(table)}/result`);
  }

  /** The bots that accept challenges. @returns {Promise<OnlineBot[]>} */
  async onlineBots() {
    return (await this.#read("bots")).bots;
  }

  /** @param {string} tournament @param {number} [round] Whose tables it has; by default the latest's. @returns {Promise<Standings>} */
  async standings(tournament, round) {
    return this.#read(`tournaments/${tournamentIdOf(tournament)}?round=${round ?? ""}`);
  }

  /** The standings, with the tables of every round. @param {string} tournament @returns {Promise<Standings>} */
  async allRounds(tournament) {
    return this.#read(`tournaments/${tournamentIdOf(tournament)}/standings.json`);
  }

  /** The bytes of a file that is safe to open in a spreadsheet. @param {string} tournament @returns {Promise<Uint8Array>} */
  async standingsCsv(tournament) {
    const response = await this.#get(`tournaments/${tournamentIdOf(tournament)}/standings.csv`);
    return new Uint8Array(await response.arrayBuffer().catch(this.#unreachable));
  }

  /** A club's standings. @param {number} [season] By default the present one. @returns {Promise<ClubStandings>} */
  clubStandings(season) {
    return this.#read(`club/standings?season=${season ?? ""}`);
  }

  /** @param {Error} cause @returns {never} */
  #unreachable = (cause) => {
    throw new CannotConnect(`cannot connect to ${this.#server}: ${cause.message}`, { cause });
  };

  /** @param {string} path */
  async #read(path) {
    return (await this.#get(path)).json().catch(this.#unreachable);
  }

  /** @param {string} path */
  async #get(path) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const token = typeof this.#token === "function" ? this.#token() : this.#token;
    const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
    const response = await fetch(`${this.#server}/v1/${path}`, { signal, headers }).catch(this.#unreachable);
    if (response.ok) return response;
    // A proxy's own error is no frame.
    const frame = await response.json().catch(() => ({}));
    const code = response.status === 404 ? "not_found" : "unavailable";
    throw new Refused({ code, message: `the server answered with the status ${response.status}`, ...frame });
  }
}
