// Ways to get a link or a key out of the page.

import { fetchQrCode } from "../net/http.js";
import { t } from "../text/index.js";
import { html, useEffect, useRef, useState } from "./base.js";

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** A text to copy, with any more buttons as `children`. @param {{label: string, text: string, children?: import("./base.js").Children}} props */
export function CopyField({ label, text, children }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [copied, setCopied] = useState("");
  const copy = () => {
    field.current?.select();
    // Unlike `navigator.clipboard`, this also works on a page served over plain HTTP.
    if (document.execCommand("copy")) setCopied(text);
  };
  return html`
    <div class="field-row copy">
      <label class="field"><span>${label}</span><input ref=${field} readonly value=${text} /></label>
      <button type="button" class="button primary" aria-live="polite" onClick=${copy}>
        ${copied === text ? t.room.copied : t.room.copy}
      </button>
      ${children}
    </div>`;
}

/** @param {{label: string, url: string, children?: import("./base.js").Children}} props */
export function LinkField({ label, url, children }) {
  const share = () => navigator.share({ url }).catch(() => {}); // The player changed their mind.
  return html`
    <${CopyField} label=${label} text=${url}>
      ${"share" in navigator && html`<button type="button" class="button" onClick=${share}>${t.room.share}</button>`}
      ${children}
    <//>
    ${
      LOOPBACK.test(new URL(url).hostname) &&
      html`<p class="aside">${t.room.loopback[0]} <code>--host 0.0.0.0</code> ${t.room.loopback[1]}</p>`
    }`;
}

/** It keeps its room while the image is on its way. @param {{url: string}} props */
export function QrCode({ url }) {
  const [image, setImage] = useState(/** @type {string | false | undefined} */ (undefined));
  useEffect(() => void fetchQrCode(url).then(setImage, () => setImage(false)), [url]);
  if (image === false) return html`<p class="quiet">${t.devices.noQr}</p>`;
  return html`<div class="qr">${image && html`<img src=${image} alt=${t.devices.qr} />`}</div>`;
}
