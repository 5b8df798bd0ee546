// The members, and what an admin can do to one.

import type { MemberRow } from "continental-client";
import { useState } from "preact/hooks";
import { account } from "../account/account";
import { faultOfName } from "../account/players";
import { dateOf, dotted } from "../league/parts";
import { useAction } from "../shared/action";
import { useConfirm } from "../shared/confirm";
import { Dialog } from "../shared/dialog";
import { isolated, t } from "../text";
import { change, Panel, TextField } from "./parts";

export function Members({ rows }: { rows: MemberRow[] }) {
  const words = t.club.members;
  const [chosen, choose] = useState<string>();
  const member = rows.find(({ player }) => player === chosen);
  return (
    <Panel title={words.title(rows.length)}>
      {rows.some(({ invitation, banned }) => !invitation && !banned) && <p class="aside">{words.aboutEarlier}</p>}
      <ul class="rows">
        {rows.map(({ player, name, since, invitation, seen_at, admin, banned }) => (
          <li class="row" key={player}>
            <span class="two-lines">
              <strong dir="auto">{name}</strong>
              <span>
                {dotted(
                  invitation ? words.since(dateOf(since)) : words.earlier,
                  seen_at && words.seen(dateOf(seen_at)),
                )}
              </span>
            </span>
            {(banned || admin) && <span class="tag">{banned ? words.banned : words.admin}</span>}
            <button
              type="button"
              class="button"
              aria-label={`${t.home.change}: ${name}`}
              onClick={() => choose(player)}
            >
              {t.home.change}
            </button>
          </li>
        ))}
      </ul>
      {member && <MemberDialog member={member} onClose={() => choose(undefined)} />}
    </Panel>
  );
}

function MemberDialog({ member, onClose }: { member: MemberRow; onClose: () => void }) {
  const words = t.club.members;
  const { player, admin, banned } = member;
  const [name, setName] = useState(member.name);
  const { run, problem } = useAction();
  const { confirm, dialog } = useConfirm();
  const finish = (action: () => Promise<unknown>) => run(() => action().then(onClose));
  const fault = faultOfName(name);
  const rename = (event: SubmitEvent) => {
    event.preventDefault();
    if (!fault) finish(() => change("rename_member", { player, name }));
  };
  const appoint = () => finish(() => change("appoint_admin", { player, on: !admin }));
  const ban = () => finish(() => change("ban_member", { player, on: !banned }));
  const shown = isolated(member.name);
  return (
    <>
      <Dialog title={shown} onClose={onClose}>
        <div class="stack">
          <form class="field-row" onSubmit={rename}>
            <TextField label={words.name} value={name} onChange={setName} />
            <button type="submit" class="button">
              {words.rename}
            </button>
          </form>
          <p class="problem" role="alert">
            {fault ? t.home[fault] : problem}
          </p>
          {player === account.client?.player ? (
            <p class="quiet">{words.yourself}</p>
          ) : (
            <>
              {(admin || !banned) && (
                <button
                  type="button"
                  class="button"
                  onClick={() =>
                    admin ? appoint() : confirm(words.appoint, words.aboutAppoint(shown), words.appoint, appoint)
                  }
                >
                  {admin ? words.dismiss : words.appoint}
                </button>
              )}
              <button
                type="button"
                class="button"
                onClick={() => (banned ? ban() : confirm(words.ban, words.aboutBan(shown), words.ban, ban))}
              >
                {banned ? words.unban : words.ban}
              </button>
            </>
          )}
        </div>
      </Dialog>
      {dialog}
    </>
  );
}
