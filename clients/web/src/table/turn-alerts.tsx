// Makes sure that a player who is not looking at the felt learns that the table is waiting for them.

import type { View } from "continental-client";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { alerts, cue, keepAwake } from "../shared/alerts";
import { Sentence } from "../shared/card";
import { PendingCall } from "../shared/dialog";
import { marked, t } from "../text";
import type { Play } from "./play";

export function TurnAlerts({
  play: { asked, seat },
  view,
  children,
}: {
  play: Play;
  view: View;
  children: ComponentChildren;
}) {
  const cued = useRef(0);
  useEffect(() => {
    if (!asked || asked.id === cued.current) return;
    cued.current = asked.id;
    if (asked.kind === "draw" || asked.kind === "may_i") cue(asked.kind);
  }, [asked?.id]);

  const playing = seat !== undefined && !view.seats[seat]?.away && !view.winners;
  const awake = alerts().awake && playing;
  useEffect(() => (awake ? keepAwake() : undefined), [awake]);

  const offer = view.window && `${t.mayI.ask} ${t.mayI.question(marked(view.window.card))}`;
  const call = asked && { draw: t.table.yourDraw, play: t.table.yourPlay, may_i: offer, wait: "" }[asked.kind];
  return <PendingCall.Provider value={call && <Sentence text={call} />}>{children}</PendingCall.Provider>;
}
