// Makes sure that a player who is not looking at the felt learns that it is their turn.

import { t } from "../text/index.js";
import { html, Waiting } from "./base.js";

/** @param {{play: import("../net/play.js").Play, view: View, children: import("./base.js").Children}} props */
export function Attention({ play, children }) {
  return html`<${Waiting.Provider} value=${play.asked?.kind === "draw" && t.table.yourDraw}>${children}<//>`;
}
