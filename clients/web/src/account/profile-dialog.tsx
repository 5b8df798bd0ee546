// The player's name, devices and recovery key, and the other players of this browser.

import type { Client, DeviceRow } from "continental-client";
import { useEffect, useState } from "preact/hooks";
import { useAction } from "../shared/action";
import { useConfirm } from "../shared/confirm";
import { Dialog } from "../shared/dialog";
import { fetchCookiePlayers } from "../shared/http";
import { useQuery } from "../shared/query";
import { currentSession } from "../table/current-session";
import { explain, isolated, language, t } from "../text";
import { account } from "./account";
import { LinkDeviceDialog } from "./link-device";
import { NameForm } from "./name-form";
import { isSameName, keptPlayers } from "./players";
import { SignInDialog } from "./sign-in-screen";

const REFRESH_MS = 10_000;

const dayAndTime = (time: number) =>
  new Date(time).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });

export function OtherPlayers() {
  const others = keptPlayers().filter(({ token }) => token !== account.token);
  const isShared = (name: string) => keptPlayers().filter((kept) => isSameName(kept.name, name)).length > 1;
  return (
    others.length > 0 && (
      <>
        <h3>{t.devices.others}</h3>
        <ul class="rows">
          {others.map((kept) => (
            <li class="row" key={kept.token}>
              <span class="two-lines">
                <strong>{kept.name}</strong>
                {isShared(kept.name) && <span>{t.devices.sameName(kept.player?.slice(0, 4) ?? "")}</span>}
              </span>
              <button
                type="button"
                class="button"
                aria-label={`${t.devices.switch}: ${kept.name}`}
                onClick={() => account.switchTo(kept)}
              >
                {t.devices.switch}
              </button>
            </li>
          ))}
        </ul>
      </>
    )
  );
}

function Device({
  row: { label = t.devices.unnamed, current, used_at },
  onSignOut,
}: {
  row: DeviceRow;
  onSignOut: () => void;
}) {
  return (
    <li class="row">
      <span class="two-lines">
        <strong>{label}</strong>
        <span>{current ? t.devices.thisDevice : dayAndTime(used_at)}</span>
      </span>
      <button type="button" class="link" onClick={onSignOut}>
        {t.devices.signOut}
      </button>
    </li>
  );
}

function Profile({ client, onClose }: { client: Client; onClose: () => void }) {
  const words = t.devices;
  const [open, setOpen] = useState("");

  const { answer, failure, refresh } = useQuery(() => client.listDevices(), [open, account.newRecoveryKey], REFRESH_MS);
  const { run, problem } = useAction();
  const { confirm, dialog } = useConfirm();
  const keyMadeAt = answer?.recovery_key_at;

  const signOut = ({ device, label = words.unnamed, current }: DeviceRow) => {
    const isLast = answer?.devices.length === 1 && !keyMadeAt;
    const warning = isLast ? words.lastDevice(isolated(client.name)) : words.signOutWarning(isolated(label));
    confirm(words.signOut, warning, words.signOut, () =>
      run(async () => {
        await client.signOut(device);
        if (current) fetchCookiePlayers({ forget: client.player }).catch(() => {}); // Its token is void anyway.
        refresh();
      }),
    );
  };
  const makeKey = () =>
    run(async () => {
      account.newRecoveryKey = await client.newRecoveryKey();
    });
  const askForKey = () => (keyMadeAt ? confirm(words.key, words.replaceWarning, words.replaceKey, makeKey) : makeKey());
  const session = currentSession.value;
  const table = session?.seat === undefined ? undefined : session.id;

  return (
    <>
      <Dialog title={words.title} onClose={onClose}>
        <div class="stack">
          <NameForm kind="stack" />
          <button type="button" class="button primary" onClick={() => setOpen("link")}>
            {words.move}
          </button>
          <h3>{words.devices}</h3>
          <ul class="rows">
            {answer?.devices.map((row) => (
              <Device key={row.device} row={row} onSignOut={() => signOut(row)} />
            ))}
          </ul>
          <p class="problem" role="alert">
            {problem ?? (failure && explain(failure))}
          </p>
          <h3>{words.key}</h3>
          <p class="quiet">{keyMadeAt ? words.keyMade(dayAndTime(keyMadeAt)) : words.whyKey}</p>
          <button type="button" class="button" disabled={!answer} onClick={askForKey}>
            {keyMadeAt ? words.replaceKey : words.makeKey}
          </button>
          <OtherPlayers />
          <button type="button" class="link" onClick={() => setOpen("code")}>
            {words.signInAsAnother}
          </button>
        </div>
      </Dialog>
      {open === "link" && <LinkDeviceDialog client={client} table={table} onClose={() => setOpen("")} />}
      {open === "code" && <SignInDialog onClose={() => setOpen("")} />}

      {dialog}
    </>
  );
}

/** For a browser with no player, it is the way to sign in. */
export function ProfileDialog({ onClose }: { onClose: () => void }) {
  const { client } = account;
  const [opener] = useState(client);
  // Nothing of one player's is left in sight of the next.
  useEffect(() => void (client !== opener && onClose()), [client]);
  if (client !== opener) return undefined;
  return client ? <Profile client={client} onClose={onClose} /> : <SignInDialog onClose={onClose} />;
}
