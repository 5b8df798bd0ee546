// Whom the table waits for, and the ways to keep it waiting less.

import type { View } from "continental-client";
import { seatAt } from "continental-client";
import { Checkbox } from "../shared/fields";
import { choosePreferences } from "../shared/stored-preferences";
import { explain, t } from "../text";
import { namer } from "../text/narration";
import type { Session } from "./session";

const MOST_NAMES = 3;

type Props = { session: Session; view: View };

const isPerson = (view: View, seat: number) => !seatAt(view, seat).bot && !seatAt(view, seat).away;

export const undecidedIn = ({ eligible, claims, passed, open }: NonNullable<View["window"]>) =>
  open ? eligible.filter((seat) => !claims.includes(seat) && !passed.includes(seat)) : [];

/** House bots answer at once unless a person is still to, so they are named only if nobody else is. */
export function waitingFor(view: View, seats: number[], viewer: number | undefined) {
  const others = seats.filter((seat) => seat !== viewer);
  const people = others.filter((seat) => isPerson(view, seat));
  const names = (people.length ? people : others).map(namer(view, viewer));
  if (!names.length) return undefined;
  return names.length > MOST_NAMES ? t.waiting.forMany(names.length) : t.waiting.forPlayers(names);
}

export function ReadyButton({ session, view }: Props) {
  const { seat, table } = session;
  const unready = [...view.seats.keys()].filter((one) => isPerson(view, one) && !seatAt(view, one).ready);
  const isDue = seat !== undefined && unready.includes(seat);
  const press = () => session.attempt(() => table.ready());
  return (
    <div class="stack readiness">
      {isDue && (
        <button type="button" class="button primary large" onClick={press}>
          {t.waiting.ready}
        </button>
      )}
      <p class="quiet centred" role="status">
        {session.refusal ? explain(session.refusal) : !isDue && waitingFor(view, unready, seat)}
      </p>
    </div>
  );
}

/** It shows how the seat stands, and this browser takes the choice to its next tables. */
export function UsefulOnlyChoice({ session, view }: Props) {
  const { seat, table } = session;
  if (seat === undefined || view.winners || view.rules.may_i === "off") return null;
  if (view.contest) return <p class="quiet">{t.waiting.notInContests}</p>;
  const choose = (usefulOnly: boolean) =>
    session.attempt(async () => {
      await table.askUsefulOnly(usefulOnly);
      choosePreferences({ usefulOnly });
    });
  return (
    <div>
      <Checkbox label={t.waiting.usefulOnly} checked={Boolean(seatAt(view, seat).useful_only)} onChange={choose} />
      <p class="quiet">{session.refusal ? explain(session.refusal) : t.waiting.usefulOnlyHelp}</p>
    </div>
  );
}
