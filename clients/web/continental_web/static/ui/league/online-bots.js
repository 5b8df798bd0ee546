// The bots that accept challenges, and seating one at a table.

import { differences, tableOptions } from "../../game/settings.js";
import { pages } from "../../net/league.js";
import { note } from "../../storage.js";
import { presetName, t } from "../../text/index.js";
import { Dialog, html, useState } from "../base.js";
import { NameForm } from "../name-field.js";
import { usePolled } from "../polled.js";
import { dotted, Handle, Pending, ratingText, useRequest } from "./parts.js";

/** @import { App } from "../../app.js" */
/** @import { OnlineBot, Preset } from "../../sdk/index.js" */

const REFRESH_MS = 5_000;

const useOnlineBots = () => usePolled(() => pages.onlineBots(), REFRESH_MS, []);
const meanings = () => ({ not_found: t.league.bots.gone, not_allowed: t.league.bots.declined });

/** @param {{bot: OnlineBot, linked?: boolean, obstacle?: string | false, label: string, busy: boolean, onChoose: () => void}} props */
function BotRow({ bot, linked, obstacle, label, busy, onChoose }) {
  const words = t.league.bots;
  const why = bot.tables ? obstacle : words.busy;
  const presets = bot.presets?.map(presetName).join(", ");
  return html`
    <li class="row">
      <span class="two-lines">
        <strong>${linked ? html`<${Handle} handle=${bot.handle} />` : bot.handle}</strong>
        <span>${dotted(bot.games ? ratingText(bot) : t.league.unrated, presets, bot.restricted && words.restricted, why)}</span>
      </span>
      ${!why && html`<button type="button" class="button" aria-label="${label}: ${bot.handle}" aria-disabled=${busy} onClick=${onChoose}>${label}</button>`}
    </li>`;
}

/** Makes a table as near the player's own settings as the bot allows, and seats the bot there. @param {App} app @param {OnlineBot} bot */
async function tableWith(app, { handle, presets, min_turn_ms }) {
  const client = await app.connection.online();
  const { settings } = app;
  const own = tableOptions(settings);
  const preset = /** @type {Preset} */ (presets?.includes(settings.preset) ? settings.preset : presets?.[0]);
  const rules = presets ? { preset, players: settings.overrides.players } : own.rules;
  const timing = own.timing && { ...own.timing, turn_ms: Math.max(own.timing.turn_ms, min_turn_ms) };
  const { table, commitment } = await client.request("create_table", { rules, timing, hosted: true });
  note(table, { commitment });
  await client.league.challenge(table, handle);
  return table;
}

/** With `only`, it shows that bot, and nothing while it is not online. @param {{app: App, only?: string}} props */
export function OnlineBots({ app, only }) {
  const words = t.league.bots;
  const polled = useOnlineBots();
  const { run, busy, problem } = useRequest();
  const [awaited, setAwaited] = useState(/** @type {OnlineBot | undefined} */ (undefined));
  const bots = polled.answer?.filter(({ handle }) => !only || handle === only);
  /** @param {OnlineBot} bot */
  const play = (bot) => {
    const { route } = app;
    setAwaited(undefined);
    run(async () => {
      const table = await tableWith(app, bot);
      if (app.route === route) location.hash = `table=${table}`;
    }, meanings);
  };
  /** @param {OnlineBot} bot */
  const choose = (bot) => (app.connection.client ? play(bot) : setAwaited(bot));
  if (only && !bots?.length && !problem) return undefined;
  return html`
    <section class="panel">
      <h2>${only ? words.isOnline : words.title}</h2>
      <${Pending} of=${polled} />
      ${!only && bots && html`<p class="quiet">${bots.length ? words.about : words.none}</p>`}
      <p class="problem" role="alert">${problem}</p>
      <ul class="rows">
        ${bots?.map((bot) => html`<${BotRow} key=${bot.handle} bot=${bot} linked=${!only} label=${words.play} busy=${busy} onChoose=${() => choose(bot)} />`)}
      </ul>
    </section>
    ${
      awaited &&
      html`
        <${Dialog} title=${words.play} onClose=${() => setAwaited(undefined)}>
          <${NameForm} app=${app} kind="stack" onNamed=${() => play(awaited)}>
            <button class="button primary large">${t.home.enter}</button>
          <//>
        <//>`
    }`;
}

/** @typedef {{app: App, session: import("../../net/session.js").Session, view: View}} RoomProps */

/** For a waiting room. It takes no room unless the player may seat a bot, and one is online. @param {RoomProps} props */
export function SeatOnlineBot(props) {
  const { session, view } = props;
  const arranges = session.seat !== undefined && !view.contest && (session.isHost || !view.hosted);
  return arranges && !view.seats.every(Boolean) && html`<${BotsToSeat} ...${props} />`;
}

/** @param {RoomProps} props */
function BotsToSeat({ app, session, view }) {
  const words = t.league.bots;
  const { answer: bots = [] } = useOnlineBots();
  const { run, busy, problem } = useRequest();
  const [isOpen, setOpen] = useState(false);
  const { rules, timing } = view;
  // The server suits the packs to the number of players.
  const changes = differences(rules, app.presets[rules.preset] ?? rules);
  const isPlain = changes.every((option) => option === "players" || option === "packs");
  /** @param {OnlineBot} bot */
  const obstacleTo = ({ presets, min_turn_ms }) =>
    (presets && !(isPlain && presets.includes(rules.preset)) && words.otherRules) ||
    (timing.turn_ms < min_turn_ms && words.needsTime(Math.ceil(min_turn_ms / 1000)));
  /** @param {OnlineBot} bot */
  const seat = ({ handle }) =>
    run(() => session.client.league.challenge(session.id, handle).then(() => setOpen(false)), meanings);
  return html`
    ${bots.length > 0 && html`<button type="button" class="button" onClick=${() => setOpen(true)}>${words.seatOne(bots.length)}</button>`}
    ${
      isOpen &&
      html`
        <${Dialog} title=${words.title} onClose=${() => setOpen(false)}>
          <div class="stack league">
            <p class="quiet">${bots.length ? words.about : words.none}</p>
            <p class="problem" role="alert">${problem}</p>
            <ul class="rows">
              ${bots.map((bot) => html`<${BotRow} key=${bot.handle} bot=${bot} obstacle=${obstacleTo(bot)} label=${words.seat} busy=${busy} onChoose=${() => seat(bot)} />`)}
            </ul>
          </div>
        <//>`
    }`;
}
