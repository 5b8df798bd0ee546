// A table's or a tournament's link, to send or to scan.

import { t } from "../text/index.js";
import { html, Icon, useState } from "./base.js";
import { LinkField, QrCode } from "./share.js";

/** @param {{url: string, label?: string}} props */
export function Invitation({ url, label = t.room.link }) {
  const [showsCode, setShowsCode] = useState(false);
  return html`
    <${LinkField} label=${label} url=${url}>
      <button type="button" class="button" aria-expanded=${showsCode} onClick=${() => setShowsCode(!showsCode)}>
        <${Icon} name="qr" />QR
      </button>
    <//>
    ${showsCode && html`<${QrCode} url=${url} />`}`;
}
