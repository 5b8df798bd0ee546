// Keyboard shortcuts.

import { useLayoutEffect } from "preact/hooks";

/** Single keys, named in lower case, that work anywhere outside dialogs and fields. */
export function useKeys(actions: Record<string, (() => void) | undefined>) {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const action = actions[event.key?.toLowerCase()];
      const inField = event.target instanceof Element && event.target.matches("input, select");
      const modified = event.ctrlKey || event.metaKey || event.altKey;
      const heldLetter = event.repeat && event.key.length === 1;
      if (!action || inField || modified || heldLetter || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  });
}
