// Why the server refused a rule set, in the page's language.

import type { Refused } from "continental-client";
import { t } from "./index";

/** Undefined for a reason that the page's options cannot bring about. */
export function whyBadRules({ reason, deal = 0, needed = 0, most = 0 }: NonNullable<Refused["badRules"]>) {
  const words: Partial<Record<typeof reason, string>> = {
    out_of_reach: t.badRules.contractTooBig(deal, needed, most),
    no_claims_for_two: t.badRules.contractTooBig(deal, needed, most),
    too_few_cards: t.badRules.tooFewCards(needed, most),
    too_many_at_once: t.badRules.tooManyAtOnce(most),
    tame_jokers: t.badRules.tameJokers,
  };
  return words[reason];
}
