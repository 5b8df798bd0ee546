// A rule set outside the page: as a link, as a rules file, and before the server's judgement.

import type { DealPlan, RuleSet } from "continental-client";
import { countOf, partsOf, Refused } from "continental-client";
import { fetchJson, postJson } from "../shared/http";
import type { RulesChoice } from "./choice";
import { optionsOf } from "./choice";

export const LONGEST_NAME = 40;
const MOST_FILE_BYTES = 8 * 1024;

/** The rules in full, or a `Refused` with `badRules`. */
export const judgeRules = (options: object) => postJson<RuleSet>("v1/rules", options);

/** A name that came from outside, as far as the server would take it. */
export const tidyName = (name: string) =>
  [...name.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, "").trim()].slice(0, LONGEST_NAME).join("");

/** The link holds the rules themselves, so it outlives the saved rule set and works on any server. */
export function linkIdOf(choice: RulesChoice) {
  const bytes = new TextEncoder().encode(JSON.stringify({ name: choice.name, rules: optionsOf(choice) }));
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

/** Undefined for a link that is cut short or is none. */
export function readLinkId(id: string) {
  try {
    const base64 = id
      .replace(/[^\w-]+$/, "")
      .replaceAll("-", "+")
      .replaceAll("_", "/");
    const { name, rules } = JSON.parse(new TextDecoder().decode(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))));
    if (!rules || typeof rules !== "object") return undefined;
    return { name: (typeof name === "string" && tidyName(name)) || undefined, options: rules as object };
  } catch {
    return undefined;
  }
}

const assignments = (fields: object) =>
  Object.entries(fields).map(([name, value]) => `${name} = ${JSON.stringify(value ?? "unlimited")}`);

function dealInToml(plan: DealPlan) {
  const { trios, straights, melds, ...own } = plan;
  const terms = partsOf(plan).map(({ kind, size }) => `${kind === "trio" ? "set" : "run"} of ${size}`);
  const phrase = [...countOf(terms)].map(([term, n]) => `${n} ${n > 1 ? term.replace(" ", "s ") : term}`).join(", ");
  return Object.keys(own).length ? `{ ${assignments({ melds: phrase, ...own }).join(", ")} }` : JSON.stringify(phrase);
}

/** The text of a rules file. */
export function tomlOf(choice: RulesChoice) {
  const { contracts, points, ...plain } = optionsOf(choice);
  return [
    ...(choice.name ? [`# ${tidyName(choice.name)}`] : []),
    ...assignments(plain),
    ...(contracts ? ["contracts = [", ...contracts.map((plan) => `  ${dealInToml(plan)},`), "]"] : []),
    ...(points ? ["", "[points]", ...assignments(points)] : []),
    "",
  ].join("\n");
}

/** The server reads the file, so that it means here what it means to `--rules`. */
export async function openRulesFile(file: File) {
  if (file.size > MOST_FILE_BYTES) throw new Refused({ code: "bad_message", bad_rules: { reason: "bad_file" } });
  const rules = await fetchJson<RuleSet>("v1/rules/file", { method: "POST", body: await file.arrayBuffer() });
  return { rules, name: tidyName(file.name.replace(/\.(toml|txt)$/i, "")) || undefined };
}
