// When a ladder or tournament game will start.

import { Clock } from "../shared/clock";
import type { Session } from "../table/session";
import { t } from "../text";

export function ContestWait({ session }: { session: Session }) {
  const words = t.league.match;
  const { outage, until } = session.waiting ?? {};
  if (outage && !until) return `${words.afterOutage} ${words.organiserDecides}`;
  return (
    <>
      {words.starts} {until && <Clock deadline={until} now={session.now} />}
    </>
  );
}
