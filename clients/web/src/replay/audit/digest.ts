// The digest of a whole record (docs/clients/records.md), for every version.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { GameRecord } from "../record";

/** JSON with sorted keys and no spaces. */
function canonical(value: unknown, field?: string): string {
  if (Array.isArray(value)) return `[${value.map((item) => canonical(item)).join(",")}]`;
  if (!value || typeof value !== "object") return JSON.stringify(value);
  // In a file, null and absent are the same. One field is hashed as null, and the others as absent.
  const fields: Record<string, unknown> = Object.fromEntries(Object.entries(value).filter(([, item]) => item !== null));
  if (field === "rules") fields.claims_per_deal ??= null;
  const members = Object.keys(fields)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical(fields[key], key)}`);
  return `{${members.join(",")}}`;
}

export const digestOf = (record: GameRecord) => bytesToHex(sha256(utf8ToBytes(canonical({ ...record, digest: "" }))));
