// The screens and notices that stand by themselves, and so can be added here with a line.

/** @typedef {import("../app.js").App} App */

/** A screen for each address `#PAGE=ID`. It needs no player. @type {Record<string, (props: {app: App, id: string}) => unknown>} */
export const PAGES = {};

/** Panels on the start page, after the player's own games. @type {((props: {app: App}) => unknown)[]} */
export const HOME_PANELS = [];

/** Shown above every screen, and kept alive from one to the next. @type {((props: {app: App}) => unknown)[]} */
export const NOTICES = [];
