// Who sits in a seat, and how they stand.

import { seatAt } from "../sdk/index.js";
import { t } from "../text/index.js";
import { useContext } from "../vendor/preact/hooks.js";
import { createContext } from "../vendor/preact/preact.js";
import { Avatar, classes, html } from "./base.js";
import { CardBack } from "./card.js";

/** For each seat, whether its player is not connected. A replay has nobody to miss. */
export const Company = createContext(/** @type {boolean[]} */ ([]));

/** What sets a seat apart just now, the most pressing first. @param {{view: View, seat: number}} props */
function SeatTags({ view, seat }) {
  const place = (view.window?.claims.indexOf(seat) ?? -1) + 1;
  if (place) return html`<span class="tag claim">May I <b>${place}</b></span>`;
  if (seatAt(view, seat).away) return html`<span class="tag">${t.frame.away}</span>`;
  return view.dealer === seat && html`<span class="tag">${t.table.dealer}</span>`;
}

/** @param {{view: View, seat: number}} props */
export function SeatHead({ view, seat }) {
  const { name, bot, cards, down, total, away } = seatAt(view, seat);
  const absent = useContext(Company)[seat];
  const remark = bot ? t.table.bot : absent && !away && t.room.absent;
  return html`
    <div class=${classes({ "seat-head": true, absent })}>
      <${Avatar} name=${name} seat=${seat} />
      <span class="two-lines">
        <strong>${name}</strong>
        <span>${t.table.points(total)}${remark && ` · ${remark}`}</span>
      </span>
      <${SeatTags} view=${view} seat=${seat} />
      <span class=${classes({ count: true, few: down && cards <= 2 })} role="img" aria-label=${t.cards.count(cards)}>
        <${CardBack} />${cards}
      </span>
    </div>`;
}
