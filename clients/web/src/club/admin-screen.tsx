// The admins' page.

import type { Club, InvitationRow, Invited } from "continental-client";
import { REPEATABLE } from "continental-client";
import { useEffect, useRef, useState } from "preact/hooks";
import { account } from "../account/account";
import { dotted, Pending, usePages } from "../league/parts";
import { useAction } from "../shared/action";
import { Select } from "../shared/fields";
import { Icon } from "../shared/icons";
import { Invitation } from "../shared/invitation";
import { Message } from "../shared/message";
import { START_LINK } from "../shared/router";
import { isolated, language, t } from "../text";
import { Members } from "./admin-members";
import { ClubRules, ClubSettings, NewSeason } from "./admin-settings";
import { isClub } from "./closed";
import { club } from "./club";
import { change, Panel, timeOf, useOverview } from "./parts";
import { ReturnRequests } from "./returning";

const LOG_MS = 5_000;
const LIFETIMES = [1, 7, 30];

export function AdminScreen() {
  const { page } = club;
  if (!isClub.value || account.banned || page?.admin === false) return <Message text={t.causes.not_admin} failed />;
  return page ? <Administration page={page} /> : <Message text={t.connecting} />;
}

function Administration({ page }: { page: Club }) {
  const words = t.club.admin;
  const overview = useOverview();
  const { answer } = overview;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <>
      <header class="bar league-bar">
        <a class="icon-button" href={START_LINK} aria-label={t.toStart} title={t.toStart}>
          <Icon name="back" />
        </a>
        <a class="brand name" href={START_LINK} dir="auto">
          {page.name}
        </a>
      </header>
      <main class="lobby league">
        <h1 ref={heading} tabIndex={-1}>
          {words.title}
        </h1>
        <Pending of={overview} />
        {answer && (
          <>
            {answer.returns.length > 0 && (
              <Panel title={t.club.returning.requests}>
                <ReturnRequests rows={answer.returns} />
              </Panel>
            )}
            <Invitations rows={answer.invitations} />
            <Members rows={answer.members} />
            <ClubSettings page={page} />
            <ClubRules />
            <NewSeason />
            <Panel title={words.backups}>
              <p>
                {answer.backup_at
                  ? words.newestBackup(timeOf(answer.backup_at), ageOf(answer.backup_at))
                  : words.noBackup}
              </p>
            </Panel>
            <Log />
          </>
        )}
      </main>
    </>
  );
}

function ageOf(at: number) {
  const hours = Math.max(0, Math.round(((account.client?.now() ?? at) - at) / 3_600_000));
  const [number, unit] = hours < 48 ? [hours, "hour" as const] : [Math.round(hours / 24), "day" as const];
  return new Intl.RelativeTimeFormat(language(), { numeric: "auto" }).format(-number, unit);
}

function Invitations({ rows }: { rows: InvitationRow[] }) {
  const words = t.club.admin;
  const [days, setDays] = useState(7);
  const [made, setMade] = useState<Invited>();
  const { run, busy, problem } = useAction();
  const isOpen = rows.some(({ invitation }) => invitation === made?.invitation);
  return (
    <Panel title={words.invitations}>
      <div class="field-row">
        <Select
          label={words.lasts}
          value={days}
          choices={LIFETIMES.map((count) => [count, words.days(count)])}
          onChange={setDays}
        />
        <button
          type="button"
          class="button primary"
          aria-disabled={busy}
          onClick={() => run(async () => setMade(await change("invite", { days })))}
        >
          {words.invite}
        </button>
      </div>
      <p class="problem" role="alert">
        {problem}
      </p>
      {made && isOpen && account.client && (
        <>
          <Invitation label={words.link} url={account.client.linkForInvitation(made.code)} />
          <p class="aside">{words.aboutLink}</p>
        </>
      )}
      <ul class="rows">
        {rows.map(({ invitation, by, expires_at, admin, admitted }) => (
          <li class="row" key={invitation}>
            <span class="two-lines">
              <strong>{words.until(timeOf(expires_at))}</strong>
              <span>{dotted(whoDid(by), admin ? words.makesAdmin : words.admitted(admitted))}</span>
            </span>
            <button type="button" class="button" onClick={() => run(() => change("revoke_invitation", { invitation }))}>
              {words.revoke}
            </button>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

const nameOrErased = (name: string) => (name ? isolated(name) : t.club.admin.erased);

const whoDid = (admin: string | null) => (admin === null ? t.club.admin.operator : nameOrErased(admin));

function Log() {
  const words = t.club.admin;
  const log = usePages(async (cursor) => {
    const { rows, next = null } = await (await account.online()).request("list_admin_log", { cursor }, REPEATABLE);
    return { rows, next };
  }, LOG_MS);
  useEffect(log.refresh, [club.changes]);
  return (
    <Panel title={words.log}>
      <Pending of={log} />
      <ul class="rows">
        {log.answer?.rows.map(({ at, action, admin, member }) => (
          <li class="row">
            <span class="two-lines">
              <strong>{words.actions[action](nameOrErased(member ?? ""))}</strong>
              <span>{dotted(whoDid(admin), timeOf(at))}</span>
            </span>
          </li>
        ))}
      </ul>
      {log.pager}
    </Panel>
  );
}
