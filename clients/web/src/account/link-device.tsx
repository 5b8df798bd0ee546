// Taking the player to another device, and the key for when no device is left.

import type { Client, DeviceLink } from "continental-client";
import { useEffect, useState } from "preact/hooks";
import { useAction } from "../shared/action";
import { Clock, useTimeLeft } from "../shared/clock";
import { Dialog } from "../shared/dialog";
import { SERVER } from "../shared/http";
import { useQuery } from "../shared/query";
import { CopyField, LinkField, QrCode } from "../shared/share";
import { explain, isolated, t } from "../text";
import { account } from "./account";

const LOOK_FOR_DEVICE_MS = 2_000;

/** In fours, as it is easier to read out. */
const grouped = (code: string) => code.replace(/\W/g, "").replace(/.{4}(?!$)/g, "$& ");

/** With a `table`, the other device goes straight to it. */
export function LinkDeviceDialog({ client, table, onClose }: { client: Client; table?: string; onClose: () => void }) {
  const words = t.devices;
  const [link, setLink] = useState<DeviceLink & { known: string[] }>();
  const { run, problem } = useAction();
  const renew = () =>
    run(async () => {
      const { devices } = await client.listDevices();
      setLink({ ...(await client.linkDevice()), known: devices.map(({ device }) => device) });
    });
  useEffect(() => void renew(), []);
  const now = () => client.now();
  const timeLeft = useTimeLeft(link?.expires_at ?? 0, now);
  const { answer, failure } = useQuery(() => client.listDevices(), [client], LOOK_FOR_DEVICE_MS);
  const arrived = link && answer?.devices.find(({ device }) => !link.known.includes(device));

  const body = () => {
    if (arrived) {
      return (
        <>
          <p role="status">{words.linked(isolated(arrived.label ?? words.unnamed))}</p>
          <button type="button" class="button primary" onClick={onClose}>
            {t.options.done}
          </button>
        </>
      );
    }
    if (!link && !problem) return <p role="status">{t.connecting}</p>;
    if (!link || !timeLeft) {
      return (
        <>
          {link && <p role="status">{words.expired}</p>}
          <button type="button" class="button primary" onClick={renew}>
            {words.newCode}
          </button>
        </>
      );
    }
    const url = client.linkForCode(link.code, table);
    return (
      <>
        <p>{words.scan}</p>
        <QrCode url={url} />
        <p class="secret">{grouped(link.code)}</p>
        <p class="quiet centred">
          {words.worksOnce} <Clock deadline={link.expires_at} now={now} />
        </p>
        <LinkField label={words.link} url={url} />
        <p class="aside">{words.keepSecret}</p>
      </>
    );
  };
  return (
    <Dialog title={words.move} onClose={onClose}>
      <div class="stack">
        {body()}
        <p class="problem" role="alert">
          {problem ?? (failure && explain(failure))}
        </p>
      </div>
    </Dialog>
  );
}

export function RecoveryKeyDialog() {
  const { newRecoveryKey: recoveryKey, name } = account;
  if (!recoveryKey) return undefined;
  const onClose = () => {
    account.newRecoveryKey = undefined;
  };
  const words = t.devices;
  const file = [`Continental: ${words.key}`, name, SERVER, grouped(recoveryKey), ""].join("\n");
  return (
    <Dialog title={words.key} onClose={onClose} insistent>
      <div class="stack">
        <p>{words.saveKey}</p>
        <p class="secret">{grouped(recoveryKey)}</p>
        <CopyField label={words.key} text={grouped(recoveryKey)} />
        <a
          class="button"
          download="continental-key.txt"
          href={`data:text/plain;charset=utf-8,${encodeURIComponent(file)}`}
        >
          {words.download}
        </a>
        <button type="button" class="button" onClick={onClose}>
          {words.keySaved}
        </button>
      </div>
    </Dialog>
  );
}
