// A table's or a tournament's link, to send or to scan.

import { useState } from "preact/hooks";
import { t } from "../text";
import { Icon } from "./icons";
import { LinkField, QrCode } from "./share";

export function Invitation({ url, label = t.room.link }: { url: string; label?: string }) {
  const [showsCode, setShowsCode] = useState(false);
  return (
    <>
      <LinkField label={label} url={url}>
        <button type="button" class="button" aria-expanded={showsCode} onClick={() => setShowsCode(!showsCode)}>
          <Icon name="qr" />
          QR
        </button>
      </LinkField>
      {showsCode && <QrCode url={url} />}
    </>
  );
}
