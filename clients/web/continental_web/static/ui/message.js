// A screen with one thing to say.

import { t } from "../text/index.js";
import { html } from "./base.js";

/** After a failure it leads to the start page, unless it has buttons of its own. @param {{text: string, failed?: boolean, children?: import("./base.js").Children}} props */
export const Message = ({ text, failed, children }) => html`
  <main class="message">
    <h1 class="brand">Continental</h1>
    <p role=${failed ? "alert" : "status"}>${text}</p>
    ${children ?? (failed && html`<a class="button primary" href="#">${t.toStart}</a>`)}
  </main>`;
