// Modal dialogs.

import type { ComponentChildren } from "preact";
import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { DOUBLE_TAP_MS } from "../table/move-guard";
import { t } from "../text";
import { IconButton } from "./icons";

/** False until a tap can no longer be the double of the one that brought the caller up. */
export function useSettled() {
  const [settled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), DOUBLE_TAP_MS);
    return () => clearTimeout(timer);
  }, []);
  return settled;
}

/** What is waiting for the player behind any dialog, which the dialog then shows. */
export const PendingCall = createContext<ComponentChildren>(undefined);

/** A modal dialog, open while it is rendered. */
export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  const settled = useSettled();
  const waiting = useContext(PendingCall);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close(); // Closing gives the focus back.
  }, []);
  const closeFromBackdrop = (event: MouseEvent) => settled && event.target === dialog.current && onClose();
  return (
    <dialog ref={dialog} aria-label={title} onCancel={onClose} onClick={closeFromBackdrop}>
      <div class="dialog-head">
        <h2>{title}</h2>
        <IconButton icon="close" label={t.close} onClick={onClose} />
      </div>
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
