// Modal dialogs.

import type { ComponentChildren } from "preact";
import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { account } from "../account/account";
import { t } from "../text";
import { IconButton } from "./icons";
import { DOUBLE_TAP_MS, settleTable, useSettled } from "./input-guard";

/** What is waiting for the player behind any dialog, which the dialog then shows. */
export const PendingCall = createContext<ComponentChildren>(undefined);

/** A modal dialog, open while it is rendered. */
export function Dialog({
  title,
  onClose,
  children,
  insistent,
}: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
  /** Whether a tap outside leaves it open. */
  insistent?: boolean;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  const settled = useSettled();
  const waiting = useContext(PendingCall);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => {
      element?.close(); // Closing gives the focus back.
      settleTable(DOUBLE_TAP_MS);
    };
  }, []);
  const closeFromBackdrop = (event: MouseEvent) =>
    settled && !insistent && event.target === dialog.current && onClose();
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape does what a tap on the backdrop does, by `onCancel`.
    <dialog ref={dialog} aria-label={title} onCancel={onClose} onClick={closeFromBackdrop}>
      <div class="dialog-head">
        <h2>{title}</h2>
        <IconButton icon="close" label={t.close} onClick={onClose} />
      </div>
      <div role="status">{account.status === "lost" && <p class="dialog-offline">{t.reconnecting}</p>}</div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it. */}
      <div class="dialog-body" tabIndex={0}>
        {children}
      </div>
      <div role="alert">
        {waiting && (
          <button type="button" class="waiting" onClick={onClose}>
            {waiting}
          </button>
        )}
      </div>
    </dialog>
  );
}
