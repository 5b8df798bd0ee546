// Keeps a keyboard's or a screen reader's place when the element that had it goes.

import { useEffect, useRef } from "preact/hooks";

/** Gives a ref. Its element takes the focus when it is first drawn and when `inputs` change, unless another has it. */
export function useFallbackFocus<T extends HTMLElement>(inputs: unknown[] = []) {
  const ref = useRef<T>(null);
  useEffect(() => {
    const { activeElement, body } = document;
    if (activeElement === body || activeElement?.closest("[inert]")) ref.current?.focus({ preventScroll: true });
  }, inputs);
  return ref;
}
