// A table's link, to send or to scan.

import { t } from "../text/index.js";
import { html, Icon, useState } from "./base.js";
import { LinkField, QrCode } from "./share.js";

/** @param {{url: string}} props */
export function Invitation({ url }) {
  const [showsCode, setShowsCode] = useState(false);
  return html`
    <${LinkField} label=${t.room.link} url=${url}>
      <button type="button" class="button" aria-expanded=${showsCode} onClick=${() => setShowsCode(!showsCode)}>
        <${Icon} name="qr" />QR
      </button>
    <//>
    ${showsCode && html`<${QrCode} url=${url} />`}`;
}
