// The outcome of checking a finished game's shuffle in this browser.

import { BadRecord, readRecord } from "../game/record.js";
import { fetchRecord } from "../net/http.js";
import { notesOn } from "../storage.js";
import { explain, t } from "../text/index.js";
import { html, Icon, useEffect, useState } from "./base.js";

/** @typedef {{audit: import("../game/audit.js").Audit, practice: boolean, commitment?: string}} Finding */

/** @param {string} table @param {GameRecord | undefined} given @returns {Promise<Finding>} */
async function check(table, given) {
  const { audit } = await import("../game/audit.js"); // Only now is the hash library needed.
  const record = given ?? readRecord(await fetchRecord(table));
  try {
    const { practice, shuffle } = record;
    return { audit: audit(record, notesOn(table)), practice, commitment: shuffle.commitment };
  } catch {
    throw new BadRecord("damaged");
  }
}

/** @param {boolean | undefined} passed @param {string} text */
const point = (passed, text) => html`
  <li class=${passed === undefined ? "unknown" : passed ? "passed" : "failed"}>
    <${Icon} name=${passed === undefined ? "dash" : passed ? "check" : "close"} />${text}
  </li>`;

/** Without a `record` it fetches the table's, and tries again when `online` changes. @param {{table: string, record?: GameRecord, online?: boolean}} props */
export function ShuffleCheck({ table, record, online }) {
  const [finding, setFinding] = useState(/** @type {Finding | Error | undefined} */ (undefined));
  useEffect(() => {
    if (!finding || finding instanceof Error) check(table, record).then(setFinding, setFinding);
  }, [online]);
  const words = t.audit;
  if (!finding) return html`<p class="audit">${words.checking}</p>`;
  if (finding instanceof BadRecord) return html`<p class="audit failed">${t.replay[finding.why]}</p>`;
  if (finding instanceof TypeError) return html`<p class="audit">${t.errors.offline}</p>`;
  if (finding instanceof Error) return html`<p class="audit">${explain(finding)}</p>`;

  const { passed, digest, secret, commitment, contribution, wrongDeal } = finding.audit;
  const outcome = !passed ? "failed" : finding.practice ? "practice" : "passed";
  /** @param {boolean | undefined} held @param {string[]} texts @param {string} unknown */
  const own = (held, texts, unknown) => point(held, held === undefined ? unknown : texts[Number(held)]);
  return html`
    <details class="audit ${outcome}" open=${!passed}>
      <summary><${Icon} name=${{ failed: "close", practice: "dash", passed: "check" }[outcome]} />${words[outcome]}</summary>
      <ul>
        ${outcome !== "practice" && point(secret, words.secret[Number(secret)])}
        ${own(commitment, words.commitment, words.noCommitment)}
        ${own(contribution, words.contribution, words.noContribution)}
        ${point(wrongDeal === undefined, wrongDeal === undefined ? words.cards : words.wrongDeal(wrongDeal))}
        ${point(digest, words.digest[Number(digest)])}
      </ul>
      <p>${words.limits}</p>
      <code>${notesOn(table).commitment ?? finding.commitment}</code>
    </details>`;
}
