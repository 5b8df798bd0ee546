// Why the server refused a rule set, in the page's language.

import type { RulesFault } from "continental-client";
import { isolated, t } from "./index";

/** Undefined for a reason that only a later server knows. */
export function whyBadRules({ reason, given = "", ...fault }: RulesFault): string | undefined {
  const blank = { option: "", nearest: "", deal: 0, needed: 0, least: 0, most: 0 };
  return t.badRules[reason]?.({ ...blank, ...fault, given: isolated(given) });
}
