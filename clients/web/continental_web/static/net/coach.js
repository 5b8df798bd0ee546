// Asks the server where the house bot `expert` would have played otherwise (docs/play/coach.md).

import { Refused } from "../sdk/index.js";

const MAX_UPLOAD_BYTES = 60 * 1024;

/**
 * `step` is the `seq` of the move, and `offered` the card of a draw or a May I.
 * @typedef {{step: number, deal: number, offered?: Card, played: Answer, choice: Answer, disagreement: number}} Advice
 * @typedef {{seat: number, moves: number, advice: Advice[]}} Review
 */

/** A game that is not `stored` on this server is sent to it. @param {GameRecord} record @param {number} seat @param {boolean} stored @returns {Promise<Review>} */
export async function fetchReview(record, seat, stored) {
  const path = stored ? `v1/tables/${encodeURIComponent(record.table)}/coach` : "v1/coach";
  const options = stored ? {} : { method: "POST", body: await packed(record) };
  /** @param {string} code */
  const refuse = (code) => Promise.reject(new Refused({ code }));
  const response = await fetch(`${path}?seat=${seat}`, options).catch(() => refuse("offline"));
  if (response.ok) return response.json().catch(() => refuse("offline"));
  return refuse({ 400: "bad_record", 404: "no_such_table", 429: "rate_limited" }[response.status] ?? "unavailable");
}

/** @param {GameRecord} record */
async function packed(record) {
  const stream = new Blob([JSON.stringify(record)]).stream().pipeThrough(new CompressionStream("gzip"));
  const body = await new Response(stream).blob();
  if (body.size > MAX_UPLOAD_BYTES) throw new Refused({ code: "long_record" });
  return body;
}
