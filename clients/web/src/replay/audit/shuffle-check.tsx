// The outcome of checking a finished game's shuffle, cards and scores in this browser.

import { fetchRecord } from "../../shared/http";
import { Icon } from "../../shared/icons";
import { useQuery } from "../../shared/query";
import { notesOn } from "../../shared/storage";
import { explain, t } from "../../text";
import type { GameRecord } from "../record";
import { BadRecord, readRecord } from "../record";
import { audit } from "./audit";

async function check(table: string, given: GameRecord | undefined) {
  const source = given ?? (await fetchRecord(table));
  try {
    const record = typeof source === "string" ? readRecord(source) : source;
    const { practice, shuffle } = record;
    return { audit: audit(record, notesOn(table)), practice, commitment: shuffle.commitment };
  } catch (error) {
    return error instanceof BadRecord ? error : new BadRecord("damaged");
  }
}

const point = (passed: boolean | undefined, text: string) => (
  <li class={passed === undefined ? "unknown" : passed ? "passed" : "failed"}>
    <Icon name={passed === undefined ? "dash" : passed ? "check" : "close"} />
    {text}
  </li>
);

/** Without a `record` it fetches the table's, and tries again when `online` changes. */
export function ShuffleCheck({ table, record, online }: { table: string; record?: GameRecord; online?: boolean }) {
  const {
    answer: finding,
    failure: error,
    refresh: retry,
  } = useQuery(() => check(table, record), [table, record, online]);
  const words = t.audit;
  if (error) {
    return (
      <p class="audit">
        {explain(error)}{" "}
        <button type="button" class="link" onClick={retry}>
          {t.games.retry}
        </button>
      </p>
    );
  }
  if (!finding) return <p class="audit">{words.checking}</p>;
  if (finding instanceof BadRecord) return <p class="audit failed">{t.replay[finding.why]}</p>;

  const { passed, shuffled, digest, secret, commitment, contribution, wrongDeal, wrongPlay } = finding.audit;
  const outcome = !passed ? "failed" : finding.practice ? "practice" : "passed";
  const verdict = !passed && shuffled ? words.altered : words[outcome];
  const play =
    wrongPlay === "result" ? words.wrongResult : wrongPlay === undefined ? words.play : words.wrongPlay(wrongPlay);
  const own = (held: boolean | undefined, texts: string[], unknown: string) =>
    point(held, held === undefined ? unknown : texts[Number(held)]);
  return (
    <details class={`audit ${outcome}`} open={!passed}>
      <summary>
        <Icon name={({ failed: "close", practice: "dash", passed: "check" } as const)[outcome]} />
        {verdict}
      </summary>
      <ul>
        {outcome !== "practice" && point(secret, words.secret[Number(secret)])}
        {own(commitment, words.commitment, words.noCommitment)}
        {own(contribution, words.contribution, words.noContribution)}
        {point(wrongDeal === undefined, wrongDeal === undefined ? words.cards : words.wrongDeal(wrongDeal))}
        {point(wrongPlay === undefined, play)}
        {point(digest, words.digest[Number(digest)])}
        {point(undefined, words.unchecked)}
      </ul>
      <p>{words.limits}</p>
      <code>{notesOn(table).commitment ?? finding.commitment}</code>
    </details>
  );
}
