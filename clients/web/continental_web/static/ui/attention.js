// Makes sure that a player who is not looking at the felt learns that the table is waiting for them.

import { cue, keepAwake } from "../alerts.js";
import { marked, t } from "../text/index.js";
import { html, useEffect, useRef, Waiting } from "./base.js";
import { Sentence } from "./card.js";
import { useAlerts } from "./preferences.js";

/** @param {{play: import("../net/play.js").Play, view: View, children: import("./base.js").Children}} props */
export function Attention({ play: { asked, seat }, view, children }) {
  const cued = useRef(0);
  useEffect(() => {
    if (!asked || asked.id === cued.current) return;
    cued.current = asked.id;
    if (asked.kind === "draw" || asked.kind === "may_i") cue(asked.kind);
  }, [asked?.id]);

  const playing = seat !== undefined && !view.seats[seat]?.away && !view.winners;
  const awake = useAlerts().awake && playing;
  useEffect(() => (awake ? keepAwake() : undefined), [awake]);

  const offer = view.window && `May I? ${t.mayI.question(marked(view.window.card))}`;
  const call = asked && { draw: t.table.yourDraw, play: t.table.yourPlay, may_i: offer, wait: "" }[asked.kind];
  return html`<${Waiting.Provider} value=${call && html`<${Sentence} text=${call} />`}>${children}<//>`;
}
