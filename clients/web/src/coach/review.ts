// Asks the server where the house bot `expert` would have played otherwise (docs/play/coach.md).

import type { Review } from "continental-client";
import { Refused } from "continental-client";
import type { GameRecord } from "../replay/record";
import { fetchJson } from "../shared/http";

const PATIENCE_MS = 120_000;
const MAX_UPLOAD_BYTES = 256 * 1024;

/** A game that is not `stored` on this server is sent to it. */
export async function fetchReview(record: GameRecord, seat: number, stored: boolean): Promise<Review> {
  const path = stored ? `v1/tables/${encodeURIComponent(record.table)}/coach` : "v1/coach";
  const options = stored ? {} : { method: "POST", body: await packed(record) };
  return fetchJson(`${path}?seat=${seat}`, { ...options, patienceMs: PATIENCE_MS, codes: { 400: "bad_record" } });
}

async function packed(record: GameRecord) {
  const stream = new Blob([JSON.stringify(record)]).stream().pipeThrough(new CompressionStream("gzip"));
  const body = await new Response(stream).blob();
  if (body.size > MAX_UPLOAD_BYTES) throw new Refused({ code: "long_record" });
  return body;
}
