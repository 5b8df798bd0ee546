// The outcome of checking a finished game's shuffle, cards and scores in this browser.

import { audit } from "../game/audit.js";
import { BadRecord, readRecord } from "../game/record.js";
import { fetchRecord } from "../net/http.js";
import { notesOn } from "../storage.js";
import { explain, t } from "../text/index.js";
import { html, Icon } from "./base.js";
import { useFetched } from "./fetched.js";

/** @param {string} table @param {GameRecord | undefined} given */
async function check(table, given) {
  const source = given ?? (await fetchRecord(table));
  try {
    const record = typeof source === "string" ? readRecord(source) : source;
    const { practice, shuffle } = record;
    return { audit: audit(record, notesOn(table)), practice, commitment: shuffle.commitment };
  } catch (error) {
    return error instanceof BadRecord ? error : new BadRecord("damaged");
  }
}

/** @param {boolean | undefined} passed @param {string} text */
const point = (passed, text) => html`
  <li class=${passed === undefined ? "unknown" : passed ? "passed" : "failed"}>
    <${Icon} name=${passed === undefined ? "dash" : passed ? "check" : "close"} />${text}
  </li>`;

/** Without a `record` it fetches the table's, and tries again when `online` changes. @param {{table: string, record?: GameRecord, online?: boolean}} props */
export function ShuffleCheck({ table, record, online }) {
  const { value: finding, error, retry } = useFetched(() => check(table, record), [table, record, online]);
  const words = t.audit;
  if (error) {
    return html`<p class="audit">${explain(error)} <button type="button" class="link" onClick=${retry}>${t.games.retry}</button></p>`;
  }
  if (!finding) return html`<p class="audit">${words.checking}</p>`;
  if (finding instanceof BadRecord) return html`<p class="audit failed">${t.replay[finding.why]}</p>`;

  const { passed, shuffled, digest, secret, commitment, contribution, wrongDeal, wrongPlay } = finding.audit;
  const outcome = !passed ? "failed" : finding.practice ? "practice" : "passed";
  const verdict = !passed && shuffled ? words.altered : words[outcome];
  const play =
    wrongPlay === "result" ? words.wrongResult : wrongPlay === undefined ? words.play : words.wrongPlay(wrongPlay);
  /** @param {boolean | undefined} held @param {string[]} texts @param {string} unknown */
  const own = (held, texts, unknown) => point(held, held === undefined ? unknown : texts[Number(held)]);
  return html`
    <details class="audit ${outcome}" open=${!passed}>
      <summary><${Icon} name=${{ failed: "close", practice: "dash", passed: "check" }[outcome]} />${verdict}</summary>
      <ul>
        ${outcome !== "practice" && point(secret, words.secret[Number(secret)])}
        ${own(commitment, words.commitment, words.noCommitment)}
        ${own(contribution, words.contribution, words.noContribution)}
        ${point(wrongDeal === undefined, wrongDeal === undefined ? words.cards : words.wrongDeal(wrongDeal))}
        ${point(wrongPlay === undefined, play)}
        ${point(digest, words.digest[Number(digest)])}
        ${point(undefined, words.unchecked)}
      </ul>
      <p>${words.limits}</p>
      <code>${notesOn(table).commitment ?? finding.commitment}</code>
    </details>`;
}
