// The start page.

import type { TableRow } from "continental-client";
import { account } from "../account/account";
import { isClub } from "../club/closed";
import { club, NoticePanel, StandingsPanel } from "../club/club";
import { GuideOffer } from "../guide/offer";
import { LeaguePanel } from "../league/home-panel";
import { rulesOf } from "../rules/choice";
import { RulesField } from "../rules/rules-field";
import { useAction } from "../shared/action";
import { fetchPublicTables } from "../shared/http";
import { presets } from "../shared/presets";
import { useQuery } from "../shared/query";
import { explain, isolated, presetName, t } from "../text";
import { MyGames } from "./my-games";
import { chooseSettings, chosenSettings, openNewTable, usualSettings } from "./new-table";
import { RecentGames } from "./recent-games";
import { TableFields } from "./table-fields";
import { Banner, StartPanel } from "./welcome";

const REFRESH_MS = 5_000;

export function StartPage() {
  const { run, busy, problem } = useAction();
  const settings = chosenSettings();
  const rules = rulesOf(settings, presets);
  const { client } = account;
  return (
    <>
      <Banner rules={rules} title={club.page?.name} />
      <main class="lobby">
        <StartPanel problem={problem} onNamed={(choice: string) => run(() => openNewTable(choice !== "invite"))}>
          <div class="choices">
            <button type="submit" class="button primary large" value="bots" aria-disabled={busy}>
              {t.home.playBots}
            </button>
            <button type="submit" class="button large" value="invite" aria-disabled={busy}>
              {isClub.value ? t.club.home.newTable : t.home.invite}
            </button>
          </div>
          <RulesField
            choice={settings}
            more={t.options.paces[settings.pace]}
            onChange={(choice) => chooseSettings({ ...settings, ...choice })}
            onReset={() => chooseSettings(usualSettings())}
          >
            <TableFields settings={settings} onChange={chooseSettings} />
          </RulesField>
        </StartPanel>
        {isClub.value && <NoticePanel />}
        {client && <MyGames key={client} client={client} />}
        <GuideOffer />
        <div class="lists">
          <RecentGames key={client} />
          <PublicTables />
          {isClub.value && <StandingsPanel />}
          {(!isClub.value || club.page?.league_hidden === false) && <LeaguePanel />}
        </div>
      </main>
    </>
  );
}

function roomAt(status: TableRow["status"], free: number, offered: number) {
  if (free) return t.home.freeSeats(free);
  const state = status === "waiting" ? t.home.full : t.home.inPlay;
  return offered ? `${state} · ${t.home.offeredSeats(offered)}` : state;
}

function PublicTables() {
  const { answer, failure } = useQuery(fetchPublicTables, [], REFRESH_MS);
  const rows = answer?.filter(({ status }) => status !== "finished") ?? [];
  return (
    <section class="panel">
      <h2>{isClub.value ? t.club.home.tables : t.home.publicTables}</h2>
      {failure ? (
        <p class="quiet">{explain(failure)}</p>
      ) : (
        answer && !rows.length && <p class="quiet">{t.home.noTables}</p>
      )}
      <ul class="rows">
        {rows.map(({ table, names, preset, free_seats, offered_seats = 0, status }) => (
          <li class="row" key={table}>
            <span class="two-lines">
              <strong>{names.flatMap((name) => (name ? isolated(name) : [])).join(", ") || t.room.title}</strong>
              <span>
                {presetName(preset)} · {roomAt(status, free_seats, offered_seats)}
              </span>
            </span>
            <a class="button" href={`#watch=${table}`}>
              {t.home.watch}
            </a>
            {free_seats + offered_seats > 0 && (
              <a class="button primary" href={`#table=${table}`}>
                {t.home.join}
              </a>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
