// The rules, the pace and the listing of a waiting table, which its host can change.

import type { View } from "continental-client";
import { useState } from "preact/hooks";
import { choiceOf, differences, rulesOf } from "../rules/choice";
import { RulesEditor } from "../rules/rules-field";
import { Contracts, PointTable, RulesLink, sentencesOn } from "../rules/rules-sheet";
import { useAction } from "../shared/action";
import { Checkbox } from "../shared/fields";
import { houseRulesOf, presets } from "../shared/presets";
import { chooseSettings, chosenSettings, usualSettings } from "../start/new-table";
import type { Settings } from "../start/settings";
import { isUntimed, paceOf, tableOptions } from "../start/settings";
import { TableFields } from "../start/table-fields";
import type { Session } from "../table/session";
import { language, presetName, t } from "../text";

function duration(ms: number) {
  const [number, unit] = ms >= 60_000 && ms % 60_000 === 0 ? [ms / 60_000, "minute"] : [ms / 1000, "second"];
  return number.toLocaleString(language(), { style: "unit", unit });
}

export function paceInWords({ timing, rules }: View) {
  const turn = isUntimed(timing) ? t.room.anHour : t.room.aTurn(duration(timing.turn_ms));
  const times = rules.may_i === "off" ? turn : `${turn}, ${t.room.forMayI(duration(timing.window_ms))}`;
  return `${t.options.pace}: ${t.options.paces[paceOf(timing)]} · ${times}`;
}

export function audienceInWords(view: View) {
  if (view.contest) return t.league.match.audience[view.contest.startsWith("ladder:") ? "ladder" : "tournament"];
  return view.public ? t.room.public : t.room.private;
}

export function TableSettings({ session, view }: { session: Session; view: View }) {
  const [draft, setDraft] = useState<Settings>();
  const [listing, setListing] = useState<boolean>();
  const { run, problem } = useAction();
  const { rules, timing } = view;
  const base = presets[rules.preset];
  const houseRules = houseRulesOf(rules).filter((option) => !["players", "contracts", "points"].includes(option));
  const ownPoints = houseRulesOf(rules).includes("points");

  const level = view.seats.find((seat) => seat?.level)?.level ?? chosenSettings().level;
  const edit = () => {
    const own = chosenSettings();
    const name =
      own.preset === rules.preset && !differences(rules, rulesOf(own, presets)).length ? own.name : undefined;
    setDraft({ ...own, ...choiceOf(rules, presets, name), level, pace: paceOf(timing) });
  };
  /** A refused change leaves the dialog open. */
  const apply = (settings: Settings) =>
    run(async () => {
      await session.table.change(tableOptions(settings));
      chooseSettings({ ...settings, pace: settings.pace === "custom" ? chosenSettings().pace : settings.pace });
      if (settings.level !== level) await session.relevelBots(settings.level);
      setDraft(undefined);
    });
  const list = async (listed: boolean) => {
    setListing(listed);
    await session.attempt(() => session.table.change({ public: listed }));
    setListing(undefined);
  };

  return (
    <>
      <section class="panel">
        <h2>{t.room.rules}</h2>
        <div role="status">{session.sawChange && <p class="aside">{t.room.changed}</p>}</div>
        <div class="row">
          <p class="two-lines">
            <strong>{presetName(rules.preset)}</strong>
            <span>{t.home.size(rules.players, rules.contracts.length)}</span>
          </p>
          {session.isHost && base && (
            <button type="button" class="button" onClick={edit}>
              {t.home.change}
            </button>
          )}
        </div>
        <p>{paceInWords(view)}</p>
        <p>{audienceInWords(view)}</p>
        {session.isHost && !view.practice && (
          <Checkbox label={t.options.listed} checked={listing ?? Boolean(view.public)} onChange={list} />
        )}
        {view.practice && <p class="aside">{t.room.practice}</p>}
        <ul class="house-rules">
          {sentencesOn(rules, houseRules).map((sentence) => (
            <li>{sentence}</li>
          ))}
        </ul>
        <Contracts rules={rules} />
        {ownPoints && <p>{sentencesOn(rules, ["points"])}</p>}
        {ownPoints && <PointTable rules={rules} />}
        <RulesLink rules={rules} />
      </section>
      {draft && session.isHost && (
        <RulesEditor
          choice={draft}
          problem={problem}
          onChange={(choice) => setDraft({ ...draft, ...choice })}
          onReset={() => setDraft(usualSettings())}
          onDone={() => apply(draft)}
          onClose={() => setDraft(undefined)}
        >
          <TableFields settings={draft} onChange={setDraft} />
        </RulesEditor>
      )}
    </>
  );
}
