// A contract as its terms, for each language to put in words.

import type { Contract } from "continental-client";
import { partsOf } from "continental-client";

/** How many melds there are of each kind and size. The sizes are left out if all are the usual ones. */
export function meldCounts(contract: Contract) {
  const parts = partsOf(contract);
  return parts.flatMap(({ kind, size }, place) => {
    const isAlike = (other: (typeof parts)[number]) => other.kind === kind && other.size === size;
    if (parts.findIndex(isAlike) < place) return [];
    return { kind, number: parts.filter(isAlike).length, size: contract.melds && size };
  });
}
