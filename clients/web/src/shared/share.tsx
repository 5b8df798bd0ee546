// Ways to get a link or a key out of the page.

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { t } from "../text";
import { fetchQrCode } from "./http";
import { useQuery } from "./query";

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** A text to copy, with any more buttons as `children`. */
export function CopyField({ label, text, children }: { label: string; text: string; children?: ComponentChildren }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  const copy = () => {
    field.current?.select();
    // Unlike `navigator.clipboard`, this also works on a page served over plain HTTP.
    if (document.execCommand("copy")) setCopied(text);
  };
  return (
    <div class="field-row copy">
      <label class="field">
        <span>{label}</span>
        <input ref={field} readOnly value={text} />
      </label>
      <button type="button" class="button primary" aria-live="polite" onClick={copy}>
        {copied === text ? t.room.copied : t.room.copy}
      </button>
      {children}
    </div>
  );
}

export function LinkField({ label, url, children }: { label: string; url: string; children?: ComponentChildren }) {
  const share = () => navigator.share({ url }).catch(() => {}); // The player changed their mind.
  return (
    <>
      <CopyField label={label} text={url}>
        {"share" in navigator && (
          <button type="button" class="button" onClick={share}>
            {t.room.share}
          </button>
        )}
        {children}
      </CopyField>
      {LOOPBACK.test(new URL(url).hostname) && (
        <p class="aside">
          {t.room.loopback[0]} <code>--host 0.0.0.0</code> {t.room.loopback[1]}
        </p>
      )}
    </>
  );
}

/** It keeps its room while the image is on its way. */
export function QrCode({ url }: { url: string }) {
  const { answer: image, failure } = useQuery(() => fetchQrCode(url), [url]);
  if (failure) return <p class="quiet">{t.devices.noQr}</p>;
  return <div class="qr">{image && <img src={image} alt={t.devices.qr} />}</div>;
}
