// A rating over time, as a line inside the band of its uncertainty.

import type { RatingPoint } from "continental-client";
import { t } from "../text";
import { dateOf } from "./parts";

const ROUND_TO = 50;

/** The labels are outside the drawing, so that they follow the size of the text. */
export function RatingChart({ history }: { history: RatingPoint[] }) {
  const [first, last] = [history[0], history[history.length - 1]];
  const edge = ({ rating, deviation }: RatingPoint, side: number) => rating + 2 * side * deviation;
  const top = (Math.floor(Math.max(...history.map((point) => edge(point, 1))) / ROUND_TO) + 1) * ROUND_TO;
  const bottom = Math.floor(Math.min(...history.map((point) => edge(point, -1))) / ROUND_TO) * ROUND_TO;
  /** One game alone is drawn across the whole width. */
  const line = (side: number) =>
    history.flatMap((point) => {
      const across = history.length > 1 ? [(100 * (point.game - first.game)) / (last.game - first.game)] : [0, 100];
      return across.map((x) => `${x},${(100 * (top - edge(point, side))) / (top - bottom)}`);
    });
  return (
    <div class="rating-chart" role="img" aria-label={t.league.profile.chart(first.rating, last.rating, last.game)}>
      <div class="scale">
        <span>{top}</span>
        <span>{(top + bottom) / 2}</span>
        <span>{bottom}</span>
      </div>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class="grid" d="M0 0H100M0 50H100M0 100H100" />
        <polygon points={[...line(1), ...line(-1).reverse()].join(" ")} />
        <polyline points={line(0).join(" ")} />
      </svg>
      <div class="dates">
        <span>{dateOf(first.at)}</span>
        <span>{dateOf(last.at)}</span>
      </div>
    </div>
  );
}
