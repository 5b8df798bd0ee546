// The digest of a whole record (docs/clients/records.md), for every version.

import { sha256 } from "../vendor/noble-hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "../vendor/noble-hashes/utils.js";

/** JSON with sorted keys and no spaces. @param {unknown} value @param {string} [field] @returns {string} */
function canonical(value, field) {
  if (Array.isArray(value)) return `[${value.map((item) => canonical(item)).join(",")}]`;
  if (!value || typeof value !== "object") return JSON.stringify(value);
  // In a file, null and absent are the same. One field is hashed as null, and the others as absent.
  /** @type {Record<string, unknown>} */
  const fields = Object.fromEntries(Object.entries(value).filter(([, item]) => item !== null));
  if (field === "rules") fields.claims_per_deal ??= null;
  const members = Object.keys(fields)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical(fields[key], key)}`);
  return `{${members.join(",")}}`;
}

/** @param {GameRecord} record */
export const digestOf = (record) => bytesToHex(sha256(utf8ToBytes(canonical({ ...record, digest: "" }))));
