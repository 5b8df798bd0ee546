// The player's name, devices and recovery key, and the other players of this browser.

import { fetchCookiePlayers } from "../net/http.js";
import { keptPlayers } from "../players.js";
import { explain, isolated, t } from "../text/index.js";
import { Dialog, html, useEffect, useState } from "./base.js";
import { useConfirm } from "./confirm.js";
import { LinkDeviceDialog, RecoveryKeyDialog } from "./link-device.js";
import { NameForm } from "./name-field.js";
import { usePolled } from "./polled.js";
import { SignInDialog } from "./sign-in.js";
import { useTask } from "./task.js";

/** @typedef {import("../app.js").App} App */
/** @import { Client, DeviceRow } from "../sdk/index.js" */

const REFRESH_MS = 10_000;

/** @param {number} time */
const dayAndTime = (time) =>
  new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

/** @param {{app: App}} props */
export function OtherPlayers({ app: { connection } }) {
  const others = keptPlayers().filter(({ token }) => token !== connection.token);
  return (
    others.length > 0 &&
    html`
      <h3>${t.devices.others}</h3>
      <ul class="rows">
        ${others.map(
          (kept) => html`
            <li class="row" key=${kept.token}>
              <strong class="name">${kept.name}</strong>
              <button type="button" class="button" aria-label=${t.devices.playAs(kept.name)}
                onClick=${() => connection.switchTo(kept)}>${t.devices.switch}</button>
            </li>`,
        )}
      </ul>`
  );
}

/** @param {{row: DeviceRow, onSignOut: () => void}} props */
function Device({ row: { label = t.devices.unnamed, current, used_at }, onSignOut }) {
  return html`
    <li class="row">
      <span class="two-lines">
        <strong>${label}</strong>
        <span>${current ? t.devices.thisDevice : dayAndTime(used_at)}</span>
      </span>
      <button type="button" class="link" onClick=${onSignOut}>${t.devices.signOut}</button>
    </li>`;
}

/** @param {{app: App, client: Client, onClose: () => void}} props */
function Profile({ app, client, onClose }) {
  const words = t.devices;
  const [open, setOpen] = useState("");
  const [recoveryKey, setRecoveryKey] = useState("");
  const [signOuts, setSignOuts] = useState(0);
  const { answer, failure } = usePolled(() => client.listDevices(), REFRESH_MS, [open, recoveryKey, signOuts]);
  const { run, problem } = useTask();
  const { confirm, dialog } = useConfirm();
  const keyMadeAt = answer?.recovery_key_at;

  /** @param {DeviceRow} row */
  const signOut = ({ device, label = words.unnamed, current }) => {
    const isLast = answer?.devices.length === 1 && !keyMadeAt;
    const warning = isLast ? words.lastDevice(isolated(client.name)) : words.signOutWarning(isolated(label));
    confirm(words.signOut, warning, words.signOut, () =>
      run(async () => {
        await client.signOut(device);
        if (current) fetchCookiePlayers({ forget: client.player }).catch(() => {}); // Its token is void anyway.
        setSignOuts((count) => count + 1);
      }),
    );
  };
  const makeKey = () => run(async () => setRecoveryKey(await client.newRecoveryKey()));
  const askForKey = () => (keyMadeAt ? confirm(words.key, words.replaceWarning, words.replaceKey, makeKey) : makeKey());
  const table = app.session?.seat === undefined ? undefined : app.session.id;

  return html`
    <${Dialog} title=${words.title} onClose=${onClose}>
      <div class="stack">
        <${NameForm} app=${app} kind="stack" />
        <button type="button" class="button primary" onClick=${() => setOpen("link")}>${words.move}</button>
        <h3>${words.devices}</h3>
        <ul class="rows">
          ${answer?.devices.map((row) => html`<${Device} key=${row.device} row=${row} onSignOut=${() => signOut(row)} />`)}
        </ul>
        <p class="problem" role="alert">${problem ?? (failure && explain(failure))}</p>
        <h3>${words.key}</h3>
        <p class="quiet">${keyMadeAt ? words.keyMade(dayAndTime(keyMadeAt)) : words.whyKey}</p>
        <button type="button" class="button" disabled=${!answer} onClick=${askForKey}>
          ${keyMadeAt ? words.replaceKey : words.makeKey}
        </button>
        <${OtherPlayers} app=${app} />
        <button type="button" class="link" onClick=${() => setOpen("code")}>${words.signInAsAnother}</button>
      </div>
    <//>
    ${open === "link" && html`<${LinkDeviceDialog} client=${client} table=${table} onClose=${() => setOpen("")} />`}
    ${open === "code" && html`<${SignInDialog} app=${app} onClose=${() => setOpen("")} />`}
    ${recoveryKey && html`<${RecoveryKeyDialog} recoveryKey=${recoveryKey} name=${client.name} onClose=${() => setRecoveryKey("")} />`}
    ${dialog}`;
}

/** For a browser with no player, it is the way to sign in. @param {{app: App, onClose: () => void}} props */
export function ProfileDialog({ app, onClose }) {
  const { client } = app.connection;
  const [opener] = useState(client);
  // Nothing of one player's is left in sight of the next.
  useEffect(() => void (client !== opener && onClose()), [client]);
  if (client !== opener) return undefined;
  return html`<${client ? Profile : SignInDialog} app=${app} client=${client} onClose=${onClose} />`;
}
