// The notice, the rules, the league and the seasons.

import type { Club } from "continental-client";
import { useState } from "preact/hooks";
import { faultOfName } from "../account/players";
import { pages } from "../league/membership";
import type { RulesChoice } from "../rules/choice";
import { optionsOf } from "../rules/choice";
import { RulesField } from "../rules/rules-field";
import { useAction } from "../shared/action";
import { useConfirm } from "../shared/confirm";
import { Checkbox } from "../shared/fields";
import { useQuery } from "../shared/query";
import { usualSettings } from "../start/new-table";
import { isolated, t } from "../text";
import { club } from "./club";
import { change, Panel, seasonName, TextField } from "./parts";

const MAX_NOTICE = 1000;

export function ClubSettings({ page }: { page: Club }) {
  const words = t.club.admin;
  const [notice, setNotice] = useState<string>();
  const { run, problem } = useAction();
  const saveNotice = (event: SubmitEvent) => {
    event.preventDefault();
    run(async () => {
      await change("change_club", { notice });
      await club.refresh();
      setNotice(undefined);
    });
  };
  return (
    <Panel title={words.page}>
      <form class="stack" onSubmit={saveNotice}>
        <label class="field">
          <span>{words.notice}</span>
          <textarea
            rows={4}
            dir="auto"
            maxLength={MAX_NOTICE}
            value={notice ?? page.notice}
            onInput={(event) => setNotice(event.currentTarget.value)}
          />
        </label>
        {notice !== undefined && (
          <button type="submit" class="button primary">
            {words.saveNotice}
          </button>
        )}
      </form>
      <Checkbox
        label={words.showLeague}
        checked={!page.league_hidden}
        onChange={(on) => run(() => change("change_club", { league_hidden: !on }))}
      />
      <p class="problem" role="alert">
        {problem}
      </p>
    </Panel>
  );
}

export function ClubRules() {
  const words = t.club.admin;
  const [draft, setDraft] = useState<RulesChoice>();
  const { run, problem } = useAction();
  const saveRules = async (choice: RulesChoice) => {
    await change("change_club", { rules: optionsOf(choice) });
    await club.refresh();
    setDraft(undefined);
  };
  return (
    <Panel title={words.rules}>
      <p class="quiet">{words.aboutRules}</p>
      <RulesField choice={draft ?? usualSettings()} onChange={setDraft} />
      <p class="problem" role="alert">
        {problem}
      </p>
      {draft && (
        <button type="button" class="button primary" onClick={() => run(() => saveRules(draft))}>
          {words.saveRules}
        </button>
      )}
    </Panel>
  );
}

export function NewSeason() {
  const words = t.club.admin;
  const [name, setName] = useState("");
  const { run, problem } = useAction();
  const { confirm, dialog } = useConfirm();
  const present = useQuery(() => pages.clubStandings(), [club.changes]).answer?.season;
  const start = async () => {
    await change("start_season", { name });
    setName("");
  };
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    if (faultOfName(name)) return;
    confirm(words.startSeason, words.aboutSeason, words.startSeason, () =>
      run(start, () => ({ not_allowed: t.club.admin.seasonTaken })),
    );
  };
  return (
    <Panel title={t.club.standings.season}>
      <p>{present ? words.presentSeason(isolated(seasonName(present))) : "…"}</p>
      <form class="field-row" onSubmit={submit}>
        <TextField label={words.seasonName} value={name} onChange={setName} maxLength={32} />
        <button type="submit" class="button">
          {words.startSeason}
        </button>
      </form>
      <p class="problem" role="alert">
        {problem}
      </p>
      {dialog}
    </Panel>
  );
}
