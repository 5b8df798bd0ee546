// The frames of a table that wait to be read with `for await`.

/** @import { Snapshot, Update } from "../types/protocol.js" */

/** Keeps frames only while it is open. Those that it missed are made up for by a snapshot. */
export class FrameQueue {
  /** @type {(Snapshot | Update)[]} */
  frames = [];
  #isOpen = true;
  #hasGap = false;

  /** @param {Snapshot | Update} frame */
  push(frame) {
    if (this.#isOpen) this.frames.push(frame);
    else this.#hasGap = true;
  }

  /** @param {() => Snapshot} snapshotNow */
  open(snapshotNow) {
    if (this.#hasGap) this.frames.push(snapshotNow());
    this.#isOpen = true;
    this.#hasGap = false;
  }

  close() {
    this.#hasGap ||= this.frames.length > 0;
    this.frames = [];
    this.#isOpen = false;
  }
}
