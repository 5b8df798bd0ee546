// The view library, and the small pieces that every screen uses.

import { DOUBLE_TAP_MS } from "../game/guard.js";
import { t } from "../text/index.js";
import htm from "../vendor/htm/htm.js";
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "../vendor/preact/hooks.js";
import { createContext, h } from "../vendor/preact/preact.js";
import { ICONS } from "./icons.js";

export {
  useContext,
  useEffect,
  useErrorBoundary,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "../vendor/preact/hooks.js";
export { render } from "../vendor/preact/preact.js";

export const html = htm.bind(h);

/** @typedef {import("../vendor/preact/preact.js").ComponentChildren} Children */

/** The names whose value is true, as a `class`. @param {Record<string, unknown>} flags */
export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

/** @param {{name: keyof typeof ICONS}} props */
export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;

/** @param {{icon: keyof typeof ICONS, label: string, onClick: () => void, kind?: string}} props */
export const IconButton = ({ icon, label, onClick, kind = "" }) => html`
  <button type="button" class="icon-button ${kind}" aria-label=${label} title=${label} onClick=${onClick}>
    <${Icon} name=${icon} />
  </button>`;

/** @param {{name: string, seat: number}} props */
export const Avatar = ({ name, seat }) =>
  html`<span class="avatar seat-${seat}" aria-hidden="true">${[...name][0]?.toUpperCase()}</span>`;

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
export const Waiting = createContext(/** @type {Children} */ (undefined));

/** A modal dialog, open while it is rendered. @param {{title: string, onClose: () => void, children: Children}} props */
export function Dialog({ title, onClose, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const settled = useSettled();
  const waiting = useContext(Waiting);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close(); // Closing gives the focus back.
  }, []);
  /** @param {MouseEvent} event */
  const closeFromBackdrop = (event) => settled && event.target === dialog.current && onClose();
  return html`
    <dialog ref=${dialog} aria-label=${title} onCancel=${onClose} onClick=${closeFromBackdrop}>
      <div class="dialog-head">
        <h2>${title}</h2>
        <${IconButton} icon="close" label=${t.close} onClick=${onClose} />
      </div>
      <div class="dialog-body" tabindex="0">${children}</div>
      <div role="alert">${waiting && html`<button type="button" class="waiting" onClick=${onClose}>${waiting}</button>`}</div>
    </dialog>`;
}

/** Single keys, named in lower case, that work anywhere outside dialogs and fields. @param {Record<string, (() => void) | undefined>} actions */
export function useKeys(actions) {
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    const listener = (event) => {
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

const TICK_MS = 200;

/** The milliseconds left, renewed while the caller is shown. @param {number} deadline @param {() => number} now */
export function useTimeLeft(deadline, now) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick((ticks) => ticks + 1), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return Math.max(0, deadline - now());
}

/** Draws the caller again when a deadline passes. @param {number | undefined} deadline @param {() => number} now */
export function useRedrawAt(deadline, now) {
  const [, setPassed] = useState(/** @type {number | false} */ (false));
  useEffect(() => {
    if (!deadline) return;
    // Polled, since the server's time is corrected as the page runs.
    const timer = setInterval(() => setPassed(now() >= deadline && deadline), TICK_MS);
    return () => clearInterval(timer);
  }, [deadline]);
}

const HURRY_MS = 10_000;

/**
 * A deadline that has passed is not shown: after a standstill the server is about to replace it.
 * @param {{deadline: number, now: () => number, urgent?: boolean}} props
 */
export function Clock({ deadline, now, urgent }) {
  const left = useTimeLeft(deadline, now);
  const seconds = Math.ceil(left / 1000);
  return html`
    <span class=${classes({ clock: true, spent: !left, hurry: urgent && left < HURRY_MS })} role="timer">
      ${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}
    </span>`;
}
