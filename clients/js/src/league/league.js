// The league's commands.

import { DEFAULT_SERVER, tableIdOf } from "../address.js";
import { REPEATABLE } from "../connection.js";
import { BadAddress } from "../errors.js";
import { Opaque } from "../values.js";

/** @import { Connection, Fields } from "../connection.js" */
/** @import { Commands } from "../../types/protocol.js" */

/** Takes a tournament's id or its link, with any full stop that a sentence has added. @param {string} text */
export function tournamentIdOf(text) {
  const [, id] = /(?:^|[#&]tournament=)([\w-]{1,64})[^\w-]*$/.exec(String(text).trim().slice(-200)) ?? [];
  if (id) return id;
  throw new BadAddress(`that names no tournament: a tournament's link looks like ${DEFAULT_SERVER}/#tournament=ID`);
}

/** A client's `league`: its handle, its challenges and its tournaments. A `Membership` seeks and follows matches. */
export class League extends Opaque {
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    super();
    this.#connection = connection;
  }

  /**
   * Gives the player a handle, for good. `version` names a bot's code from now on, and each version is rated by itself.
   * @param {string} handle @param {{bot?: boolean, version?: string}} [options]
   */
  async register(handle, { bot, version } = {}) {
    await this.#ask("register", { handle, bot, version });
  }

  /** The player's handle, and the matches that are not over. */
  checkIn() {
    return this.#ask("check_in", {});
  }

  /** Asks a bot that is online to a table, and ends when it has sat down. @param {string} table @param {string} handle */
  async challenge(table, handle) {
    await this.#ask("challenge", { table: tableIdOf(table), handle });
  }

  /** Gives the new tournament's id. @param {Fields<"create_tournament">} options */
  async createTournament(options) {
    return (await this.#connection.request("create_tournament", () => options)).tournament;
  }

  /** The link for entrants and onlookers. @param {string} tournament */
  tournamentLink(tournament) {
    return this.#connection.link({ tournament: tournamentIdOf(tournament) });
  }

  /** @param {string} tournament */
  async enterTournament(tournament) {
    await this.#ask("enter_tournament", { tournament: tournamentIdOf(tournament), any_rules: true });
  }

  /** Takes the player out of the rounds that have not been drawn. @param {string} tournament */
  async leaveTournament(tournament) {
    await this.#ask("leave_tournament", { tournament: tournamentIdOf(tournament) });
  }

  /** As organiser, closes the entries and draws the first round. @param {string} tournament */
  async startTournament(tournament) {
    await this.#ask("start_tournament", { tournament: tournamentIdOf(tournament) });
  }

  /** As organiser, takes an entrant out for good. @param {string} tournament @param {string} handle */
  async removeEntrant(tournament, handle) {
    await this.#ask("remove_entrant", { tournament: tournamentIdOf(tournament), handle });
  }

  /** As organiser, goes on without the entrants whom an outage cut off. @param {string} tournament */
  async resumeTournament(tournament) {
    await this.#ask("resume_tournament", { tournament: tournamentIdOf(tournament) });
  }

  /** As organiser, has no more rounds drawn. @param {string} tournament */
  async endTournament(tournament) {
    await this.#ask("end_tournament", { tournament: tournamentIdOf(tournament) });
  }

  /** The newest tournaments that the player has made or entered. */
  async listTournaments() {
    return (await this.#ask("list_tournaments", {})).tournaments;
  }

  /** How far a tournament has come, and the player's part in it. @param {string} tournament */
  async tournament(tournament) {
    return (await this.#ask("list_tournaments", { tournament: tournamentIdOf(tournament) })).tournaments[0];
  }

  /** @template {keyof Commands} T @param {T} type @param {Fields<T>} fields */
  #ask(type, fields) {
    return this.#connection.request(type, () => fields, REPEATABLE);
  }
}
