// The player's unfinished games, as the server lists them.

import { explain, isolated, t } from "../text/index.js";
import { classes, html, Icon, IconButton, useState } from "./base.js";
import { useConfirm } from "./confirm.js";
import { usePolled } from "./polled.js";
import { useTask } from "./task.js";

/** @import { Client, Progress } from "../sdk/index.js" */

const REFRESH_MS = 4_000;

/** @param {Client} client */
async function unfinishedGames(client) {
  const games = [];
  for await (const game of client.allGames({ unfinished: true })) games.push(game);
  return games;
}

/** @param {GameRow} game @param {Progress} progress */
function stateOf({ names, seat, away }, { status, invited, paused, turn, deal = 1, deals }) {
  const words = t.home;
  if (invited) return words.seatKept;
  if (status === "waiting") return t.room.title;
  const whose = turn === seat ? words.yourTurn : turn !== undefined && words.turnOf(isolated(names[turn]));
  const state = paused ? words.paused : away?.includes(seat) ? t.table.botPlays : whose;
  return [state, t.frame.deal(deal, deals)].filter(Boolean).join(" · ");
}

/** @param {{game: GameRow, progress: Progress, onGiveUp: () => void}} props */
function Game({ game, progress, onGiveUp }) {
  const { table, names, seat } = game;
  const others = names.flatMap((name, number) => (name && number !== seat ? number : []));
  /** @param {number[]} seats */
  const listed = (seats) => seats.map((number) => isolated(names[number])).join(", ");
  const present = others.filter((number) => progress.online.includes(number));
  const calls = progress.invited || (progress.turn === seat && !progress.paused);
  return html`
    <li class=${classes({ row: true, "my-game": true, calls })}>
      <a class="row" href="#table=${table}">
        <span class="two-lines">
          <strong>${listed(others) || t.home.nobodyYet}</strong>
          <span class="state">${stateOf(game, progress)}</span>
          ${present.length > 0 && html`<span class="present">${t.home.present(listed(present))}</span>`}
        </span>
        <${Icon} name="next" />
      </a>
      ${progress.status === "waiting" && html`<${IconButton} icon="close" label=${t.leaving.giveUp} onClick=${onGiveUp} />`}
    </li>`;
}

/** It takes no room while there is nothing to show. @param {{client: Client}} props */
export function MyGames({ client }) {
  const [changes, setChanges] = useState(0);
  const { answer: games = [], failure } = usePolled(() => unfinishedGames(client), REFRESH_MS, [client, changes]);
  const { run, problem } = useTask();
  const { confirm, dialog } = useConfirm();
  /** @param {string} table */
  const giveUp = (table) =>
    confirm(t.leaving.giveUp, t.leaving.giveUpWarning, t.leaving.giveUp, () =>
      run(() => client.giveUp(table).then(() => setChanges(changes + 1))),
    );
  const trouble = problem ?? (failure && client.connected && explain(failure));
  return (
    (games.length > 0 || trouble) &&
    html`
      <section class="panel my-games">
        <h2>${t.home.myGames}</h2>
        <ul class="rows">
          ${games.map(
            (game) =>
              game.progress &&
              html`<${Game} key=${game.table} game=${game} progress=${game.progress} onGiveUp=${() => giveUp(game.table)} />`,
          )}
        </ul>
        <p class="problem" role="alert">${trouble}</p>
        ${dialog}
      </section>`
  );
}
