// The rules, the pace and the listing of a waiting table, which its host can change.

import { isUntimed, overridesOf, paceOf, tableOptions } from "../game/settings.js";
import { presetName, t } from "../text/index.js";
import { html, useState } from "./base.js";
import { checkbox } from "./fields.js";
import { OptionsDialog } from "./options.js";
import { Contracts, RulesDialog, sentencesOn } from "./rules.js";
import { useTask } from "./task.js";

/** @typedef {import("../game/settings.js").Settings} Settings */

/** @param {number} ms */
function duration(ms) {
  const [number, unit] = ms >= 60_000 && ms % 60_000 === 0 ? [ms / 60_000, "minute"] : [ms / 1000, "second"];
  return number.toLocaleString(document.documentElement.lang, { style: "unit", unit });
}

/** @param {View} view */
export function paceInWords({ timing, rules }) {
  const turn = isUntimed(timing) ? t.room.anHour : t.room.aTurn(duration(timing.turn_ms));
  const times = rules.may_i === "off" ? turn : `${turn}, ${t.room.forMayI(duration(timing.window_ms))}`;
  return `${t.options.pace}: ${t.options.paces[paceOf(timing)]} · ${times}`;
}

/** @param {View} view */
export function audienceInWords(view) {
  if (view.contest) return t.league.match.audience[view.contest.startsWith("ladder:") ? "ladder" : "tournament"];
  return view.public ? t.room.public : t.room.private;
}

/** @param {{app: import("../app.js").App, session: import("../net/session.js").Session, view: View}} props */
export function TableSettings({ app, session, view }) {
  const [reading, setReading] = useState(false);
  const [draft, setDraft] = useState(/** @type {Settings | undefined} */ (undefined));
  const [listing, setListing] = useState(/** @type {boolean | undefined} */ (undefined));
  const { run, problem } = useTask();
  const { rules, timing } = view;
  const preset = /** @type {Preset} */ (rules.preset);
  const base = app.presets[preset];
  const houseRules = app.houseRules(rules).filter((option) => option !== "players" && option !== "contracts");

  const edit = () => setDraft({ ...app.settings, preset, overrides: overridesOf(rules, base), pace: paceOf(timing) });
  /** A refused change leaves the dialog open. @param {Settings} settings */
  const apply = (settings) =>
    run(async () => {
      await session.table.change(tableOptions(settings));
      app.choose({ ...settings, pace: settings.pace === "custom" ? app.settings.pace : settings.pace });
      setDraft(undefined);
    });
  /** @param {boolean} listed */
  const list = async (listed) => {
    setListing(listed);
    await session.attempt(() => session.table.change({ public: listed }));
    setListing(undefined);
  };

  return html`
    <section class="panel">
      <h2>${t.room.rules}</h2>
      <div role="status">${session.sawChange && html`<p class="aside">${t.room.changed}</p>`}</div>
      <div class="row">
        <p class="two-lines">
          <strong>${presetName(rules.preset)}</strong>
          <span>${t.home.size(rules.players, rules.contracts.length)}</span>
        </p>
        ${session.isHost && base && html`<button type="button" class="button" onClick=${edit}>${t.home.change}</button>`}
      </div>
      <p>${paceInWords(view)}</p>
      <p>${audienceInWords(view)}</p>
      ${session.isHost && !view.practice && checkbox(t.options.listed, listing ?? Boolean(view.public), list)}
      ${view.practice && html`<p class="aside">${t.room.practice}</p>`}
      <ul class="house-rules">${sentencesOn(rules, houseRules).map((sentence) => html`<li>${sentence}</li>`)}</ul>
      <${Contracts} rules=${rules} />
      <button type="button" class="link" onClick=${() => setReading(true)}>${t.room.allRules}</button>
    </section>
    ${reading && html`<${RulesDialog} rules=${rules} onClose=${() => setReading(false)} />`}
    ${
      draft &&
      session.isHost &&
      html`<${OptionsDialog} settings=${draft} presets=${app.presets} problem=${problem} onChange=${setDraft}
        onDone=${() => apply(draft)} onClose=${() => setDraft(undefined)} />`
    }`;
}
