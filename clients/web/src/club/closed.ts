// Whether this server is a club.

import { signal } from "@preact/signals";

/** The server writes it into the page, and each `hello` corrects it. */
export const isClub = signal(document.getElementById("closed")?.textContent === "true");
