// The felt for somebody who only looks on.

import type { Card, View } from "continental-client";
import type { ComponentChildren } from "preact";
import { Piles, Seats } from "../table/board";
import { Result, showsResult } from "../table/results";
import { t } from "../text";
import { namer } from "../text/narration";

/** How long a move is shown when the game plays by itself. */
export const MOVE_MS = 900;

/** `detail` tells of the latest move, and `children` go under the game's result. */
export function Stage({
  view,
  hands,
  detail,
  children,
}: {
  view: View;
  hands?: (Card[] | undefined)[];
  detail: ComponentChildren;
  children?: ComponentChildren;
}) {
  return (
    <div class="stage">
      <div class="play" inert={showsResult(view)}>
        <Seats view={view} hands={hands} />
        <div class="centre">
          <Piles view={view} />
          <div class="status">
            <p class="headline">
              <strong>{view.turn !== undefined && t.table.turnOf(namer(view, undefined)(view.turn))}</strong>
            </p>
            {detail}
          </div>
        </div>
      </div>
      {showsResult(view) && <Result view={view}>{view.winners && children}</Result>}
    </div>
  );
}
