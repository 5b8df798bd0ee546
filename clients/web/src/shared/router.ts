// What the page's address names, and its place in the browser's history.

import { batch } from "@preact/signals";
import { reactive } from "./reactive";

/** `#table=ID` has the page `table` and the id `ID`. The start page has neither. */
export type Route = { page: string; id: string };

const TABLE_PAGES = ["table", "watch", "follow", "replay", "coach"];

/** A link that is pasted into a sentence often picks up the full stop. */
const tidy = (id: string) => id.replace(/[^\w-]+$/, "");

export function routeOf(hash: string): Route {
  const [page = "", id = ""] = new URLSearchParams(hash.slice(1)).entries().next().value ?? [];
  return { page, id: TABLE_PAGES.includes(page) ? tidy(id) : id };
}

export const hashOf = ({ page, id }: Route) => (id ? `#${new URLSearchParams({ [page]: id })}` : `#${page}`);

/** Whether the route is that of a table to sit at or to watch. */
export const namesTable = ({ page, id }: Route) => id !== "" && (page === "table" || page === "watch");

/** The table that a device's link goes on to, or "". */
export const tableAfterCode = (link: string) => tidy(new URLSearchParams(link.split("#")[1]).get("table") ?? "");

export const START: Route = { page: "", id: "" };
export const START_LINK = hashOf(START);

/** The state of each entry in the history that the page has shown. */
const SHOWN = "shown";

class Router {
  /** What is shown. */
  @reactive accessor route = START;
  /** Where the player is going, while they are asked whether to leave. */
  @reactive accessor leavingFor: Route | undefined;
  /** Whether leaving the present screen needs a question, which `stay` or `proceed` answers. */
  mustAsk = () => false;
  /** Gets each address that has a sign-in code. The code is taken out of the address first. */
  onCode = (_code: string, _table: string) => {};
  /** The same for an invitation to a club. */
  onInvitation = (_code: string) => {};

  start() {
    const { hash } = location;
    // Someone who came by a table's link gets the start page behind it, so that Back asks before it leaves the seat.
    if (routeOf(hash).page === "table" && history.state !== SHOWN) {
      history.replaceState(SHOWN, "", "#");
      history.pushState(SHOWN, "", hash);
    }
    addEventListener("hashchange", () => this.#followAddress());
    this.#followAddress();
  }

  go(route: Route) {
    if (this.mustAsk() && hashOf(route) !== hashOf(this.route)) this.leavingFor = route;
    else this.#show(route);
  }

  /** Changes the address and the screen at once, with no question and no way back. */
  replace(route: Route) {
    history.replaceState(history.state, "", hashOf(route));
    this.#show(route);
  }

  stay() {
    this.leavingFor = undefined;
    this.#showAddress(this.route);
  }

  proceed() {
    if (this.leavingFor) this.#show(this.leavingFor);
  }

  #followAddress() {
    const route = routeOf(location.hash);
    if (route.page === "code") {
      const table = tableAfterCode(location.hash);
      // A code must not stay in the history, or be shared with the page's address.
      history.replaceState(history.state, "", hashOf(this.route));
      this.onCode(route.id, table);
    } else if (route.page === "invite") {
      history.replaceState(history.state, "", hashOf(this.route));
      this.onInvitation(route.id);
    } else if (this.leavingFor && hashOf(route) === hashOf(this.route)) this.stay();
    else this.go(route);
  }

  #show(route: Route) {
    this.#showAddress(route);
    batch(() => {
      this.leavingFor = undefined;
      this.route = route;
    });
  }

  /** Puts the route in the address, as a new entry in the history unless it is there already. */
  #showAddress(route: Route) {
    if (hashOf(routeOf(location.hash)) === hashOf(route)) history.replaceState(SHOWN, "");
    else history.pushState(SHOWN, "", hashOf(route));
  }
}

export const router = new Router();
