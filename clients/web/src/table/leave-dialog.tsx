// The question before a player leaves a seat, by a button, by Back or by a link.

import type { View } from "continental-client";
import { Dialog } from "../shared/dialog";
import { router } from "../shared/router";
import { t } from "../text";
import type { Parting, Session } from "./session";

/** What leaving means here, and the ways to do it. */
function waysOut(session: Session, view: View): [string, [Parting, string][]] {
  const words = t.leaving;
  const keep: [Parting, string] = ["keep", words.keep];
  if (view.contest) return [words.contest, view.status === "waiting" ? [keep] : [keep, ["leave", words.botPlays]]];
  if (view.status === "waiting") return [words.waiting, [keep, ["giveUp", words.giveUp]]];
  const isAlone = view.seats.every((other, seat) => seat === session.seat || other?.bot || other?.away);
  if (isAlone) return [words.alone, [["keep", t.frame.leave]]];
  return [view.paused ? words.paused : words.playing, [keep, ["leave", words.botPlays]]];
}

export function LeaveDialog({ session, view }: { session: Session; view: View }) {
  if (!router.leavingFor) return undefined;
  const [text, ways] = waysOut(session, view);
  const leave = (parting: Parting) => {
    session.close(parting);
    router.proceed();
  };
  return (
    <Dialog title={t.leaving.title} onClose={() => router.stay()}>
      <p>{text}</p>
      <div class="answers">
        {/* biome-ignore lint/a11y/noAutofocus: A modal dialog takes the focus, and this is its safe answer. */}
        <button type="button" class="button primary" autoFocus onClick={() => router.stay()}>
          {t.leaving.stay}
        </button>
        {ways.map(([parting, label]) => (
          <button type="button" class="button" onClick={() => leave(parting)}>
            {label}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
