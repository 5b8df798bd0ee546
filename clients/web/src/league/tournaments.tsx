// The player's tournaments, and making a new one.

import type { Client, Level, RuleSet, TournamentRow } from "continental-client";
import { Refused } from "continental-client";
import { useState } from "preact/hooks";
import { account } from "../account/account";
import { NameForm } from "../account/name-form";
import { rulesOf, withDealCount, withRules } from "../rules/choice";
import { RulesField } from "../rules/rules-field";
import { useAction } from "../shared/action";
import { numbers, Select } from "../shared/fields";
import { Icon } from "../shared/icons";
import { presets } from "../shared/presets";
import { useQuery } from "../shared/query";
import { hashOf, router } from "../shared/router";
import { usualSettings } from "../start/new-table";
import type { Settings } from "../start/settings";
import { tableOptions } from "../start/settings";
import { t } from "../text";
import { dotted, LeagueScreen, Pending } from "./parts";

const REFRESH_MS = 15_000;
const [MOST_ROUNDS, MOST_PLAYERS, LONGEST_NAME] = [20, 8, 60];

export function progressOf({
  status,
  round,
  rounds,
  ended,
}: Pick<TournamentRow, "status" | "round" | "rounds" | "ended">) {
  const words = t.league.tournament;
  if (status === "running") return ended ? words.lastRound(round) : words.roundOf(Math.max(round, 1), rounds);
  return status === "finished" && !round ? words.calledOff : words[status];
}

function OwnTournaments({ client }: { client: Client }) {
  const words = t.league.tournament;
  const polled = useQuery(() => client.league.listTournaments(), [client], REFRESH_MS);
  if (!polled.answer?.length && !polled.failure) return undefined;
  return (
    <section class="panel">
      <h2>{words.yours}</h2>
      <Pending of={polled} />
      <ul class="rows">
        {polled.answer?.map((row) => (
          <li key={row.tournament}>
            <a class="row" href={hashOf({ page: "tournament", id: row.tournament })}>
              <span class="two-lines">
                <strong>
                  <bdi>{row.name}</bdi>
                </strong>
                <span>
                  {dotted(
                    progressOf(row),
                    row.waiting_for?.length && words.waiting,
                    words.entrants(row.entrants),
                    row.organiser && words.youOrganise,
                  )}
                </span>
              </span>
              <Icon name="next" />
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

function NewTournament() {
  const words = t.league.tournament;

  const [name, setName] = useState("");
  const [rounds, setRounds] = useState(3);
  const [chosen, setSettings] = useState<Settings>();
  const settings = chosen ?? usualSettings();
  const { run, busy, problem } = useAction();
  const base = presets[settings.preset];

  const rules = rulesOf(settings, presets);
  const override = (changes: Partial<RuleSet>) => setSettings(withRules(settings, changes, presets));
  const levels = Object.entries(t.levels) as [Level, string][];
  const isBadName = !name.trim() || [...name.trim()].length > LONGEST_NAME;
  const create = async () => {
    if (isBadName) throw new Refused({ code: "bad_name" });
    const { league } = await account.online();
    const id = await league.createTournament({
      name,
      rounds,
      rules: tableOptions(settings).rules,
      level: settings.level,
    });
    router.go({ page: "tournament", id });
  };
  return (
    <NameForm kind="stack" onNamed={() => run(create, () => ({ bad_name: t.league.tournament.badName }))}>
      <label class="field">
        <span>{words.name}</span>
        <input value={name} dir="auto" onInput={(event) => setName(event.currentTarget.value)} />
      </label>
      <div class="fields">
        <div class="whole">
          <RulesField choice={settings} onChange={(choice) => setSettings({ ...settings, ...choice })} />
        </div>
        <Select label={words.rounds} value={rounds} choices={numbers(1, MOST_ROUNDS)} onChange={setRounds} />
        <Select
          label={words.deals}
          value={rules.contracts.length}
          choices={numbers(1, Math.max(base.contracts.length, rules.contracts.length))}
          onChange={(deals) => setSettings(withDealCount(settings, deals, presets))}
        />
        <Select
          label={words.seats}
          value={rules.players}
          choices={numbers(2, MOST_PLAYERS)}
          onChange={(players) => override({ players })}
        />
        <Select
          label={words.level}
          value={settings.level}
          choices={levels}
          onChange={(level) => setSettings({ ...settings, level })}
        />
      </div>
      <p class="problem" role="alert">
        {problem}
      </p>
      <button type="submit" class="button primary large" aria-disabled={busy}>
        {words.create}
      </button>
    </NameForm>
  );
}

export function TournamentsScreen() {
  const { client } = account;
  return (
    <LeagueScreen tab="tournaments" title={t.league.tabs.tournaments}>
      {client && <OwnTournaments key={client} client={client} />}
      <section class="panel">
        <h2>{t.league.tournament.new}</h2>
        <p class="quiet">{t.league.tournament.about}</p>
        <NewTournament />
      </section>
    </LeagueScreen>
  );
}
