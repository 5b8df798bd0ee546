// Taking the player to another device, and the key for when no device is left.

import { explain, isolated, t } from "../text/index.js";
import { Clock, Dialog, html, useEffect, useRedrawAt, useState } from "./base.js";
import { usePolled } from "./polled.js";
import { CopyField, LinkField, QrCode } from "./share.js";
import { useTask } from "./task.js";

/** @import { Client, DeviceLink } from "../sdk/index.js" */

const LOOK_FOR_DEVICE_MS = 2_000;

/** In fours, as it is easier to read out. @param {string} code */
const grouped = (code) => code.replace(/\W/g, "").replace(/.{4}(?!$)/g, "$& ");

/** With a `table`, the other device goes straight to it. @param {{client: Client, table?: string, onClose: () => void}} props */
export function LinkDeviceDialog({ client, table, onClose }) {
  const words = t.devices;
  const [link, setLink] = useState(/** @type {(DeviceLink & {known: string[]}) | undefined} */ (undefined));
  const { run, problem } = useTask();
  const renew = () =>
    run(async () => {
      const { devices } = await client.listDevices();
      setLink({ ...(await client.linkDevice()), known: devices.map(({ device }) => device) });
    });
  useEffect(() => void renew(), []);
  const now = () => client.now();
  useRedrawAt(link?.expires_at, now);
  const { answer, failure } = usePolled(() => client.listDevices(), LOOK_FOR_DEVICE_MS, [client]);
  const arrived = link && answer?.devices.find(({ device }) => !link.known.includes(device));

  const body = () => {
    if (arrived) {
      return html`
        <p role="status">${words.linked(isolated(arrived.label ?? words.unnamed))}</p>
        <button type="button" class="button primary" onClick=${onClose}>${t.options.done}</button>`;
    }
    if (!link && !problem) return html`<p role="status">${t.connecting}</p>`;
    if (!link || now() >= link.expires_at) {
      return html`
        ${link && html`<p role="status">${words.expired}</p>`}
        <button type="button" class="button primary" onClick=${renew}>${words.newCode}</button>`;
    }
    const url = client.linkForCode(link.code, table);
    return html`
      <p>${words.scan}</p>
      <${QrCode} url=${url} />
      <p class="secret">${grouped(link.code)}</p>
      <p class="quiet centred">${words.worksOnce} <${Clock} deadline=${link.expires_at} now=${now} /></p>
      <${LinkField} label=${words.link} url=${url} />
      <p class="aside">${words.keepSecret}</p>`;
  };
  return html`
    <${Dialog} title=${words.move} onClose=${onClose}>
      <div class="stack">${body()}<p class="problem" role="alert">${problem ?? (failure && explain(failure))}</p></div>
    <//>`;
}

/** @param {{recoveryKey: string, name: string, onClose: () => void}} props */
export function RecoveryKeyDialog({ recoveryKey, name, onClose }) {
  const words = t.devices;
  const file = [`Continental: ${words.key}`, name, new URL(".", location.href), grouped(recoveryKey), ""].join("\n");
  return html`
    <${Dialog} title=${words.key} onClose=${onClose}>
      <div class="stack">
        <p>${words.saveKey}</p>
        <p class="secret">${grouped(recoveryKey)}</p>
        <${CopyField} label=${words.key} text=${grouped(recoveryKey)} />
        <a class="button" download="continental-key.txt" href="data:text/plain;charset=utf-8,${encodeURIComponent(file)}">${words.download}</a>
        <button type="button" class="button" onClick=${onClose}>${words.keySaved}</button>
      </div>
    <//>`;
}
