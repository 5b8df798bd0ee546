// Keyboard shortcuts.

import { useLayoutEffect } from "preact/hooks";
import { preferences } from "./stored-preferences";

/** Single keys, named in lower case, that work anywhere outside dialogs and fields. A player can turn the characters off. */
export function useKeys(actions: Record<string, (() => void) | undefined>) {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const isCharacter = event.key?.length === 1;
      const action = isCharacter && !preferences().shortcuts ? undefined : actions[event.key?.toLowerCase()];
      const inField = event.target instanceof Element && event.target.matches("input, select, textarea");
      const modified = event.ctrlKey || event.metaKey || event.altKey;
      const heldLetter = event.repeat && isCharacter;
      if (!action || inField || modified || heldLetter || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  });
}

/** A key to show on its button, unless the player has turned such keys off. */
export const shortcut = (key: string | undefined) => (preferences().shortcuts ? key : undefined);
