// A screen with one thing to say.

import type { ComponentChildren } from "preact";
import { t } from "../text";
import { START_LINK } from "./router";

/** After a failure it leads to the start page, unless it has buttons of its own. */
export const Message = ({
  text,
  failed,
  children,
}: {
  text: string;
  failed?: boolean;
  children?: ComponentChildren;
}) => (
  <main class="message">
    <h1 class="brand">Continental</h1>
    <p role={failed ? "alert" : "status"}>{text}</p>
    {children ??
      (failed && (
        <a class="button primary" href={START_LINK}>
          {t.toStart}
        </a>
      ))}
  </main>
);
