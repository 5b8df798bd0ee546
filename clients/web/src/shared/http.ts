// The server's HTTP side. Paths are relative, so the page also works under a proxy's prefix.

import type { KeptPlayers, TableRow, Tables } from "continental-client";
import { OutcomeUnknown, Refused } from "continental-client";

/** The address of the server, which is the page's own folder. */
export const SERVER = new URL(".", location.href).href;

const PATIENCE_MS = 20_000;
const CODES: Record<number, string> = {
  400: "bad_message",
  401: "not_allowed",
  403: "not_allowed",
  404: "no_such_table",
  405: "not_allowed",
  409: "not_finished",
  429: "rate_limited",
};

/** Whether a failure only says that the server was out of reach. */
export const isOutage = (error: unknown) =>
  error instanceof OutcomeUnknown || (error instanceof Refused && ["offline", "unavailable"].includes(error.code));

export interface FetchOptions extends RequestInit {
  /** How long the server may take to begin its reply. */
  patienceMs?: number;
  /** The codes of refusals by HTTP status, where this path has a meaning of its own for one. */
  codes?: Record<number, string>;
}

/** Gives the member's token, at a club. */
export const credentials = { token: (): string | undefined => undefined };

const offline = () => Promise.reject(new Refused({ code: "offline" }));

/** Every failure is a `Refused`, which `explain` puts in words. */
async function fetchReply(path: string, { patienceMs = PATIENCE_MS, codes, ...options }: FetchOptions = {}) {
  const [stalled, headers, token] = [new AbortController(), new Headers(options.headers), credentials.token()];
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const timer = setTimeout(() => stalled.abort(), patienceMs);
  const response = await fetch(path, { ...options, headers, signal: stalled.signal })
    .catch(offline)
    .finally(() => clearTimeout(timer));
  if (response.ok) return response;
  const { cause, bad_rules } = (await response.json().catch(() => undefined)) ?? {};
  throw new Refused({ code: codes?.[response.status] ?? CODES[response.status] ?? "unavailable", cause, bad_rules });
}

export const fetchText = async (path: string, options?: FetchOptions) =>
  (await fetchReply(path, options)).text().catch(offline);

export const fetchFile = async (path: string) => (await fetchReply(path)).blob().catch(offline);

export async function fetchJson<T>(path: string, options?: FetchOptions): Promise<T> {
  const text = await fetchText(path, options);
  try {
    return JSON.parse(text);
  } catch {
    throw new Refused({ code: "unavailable" }); // Something else has answered, such as a hotel's sign-in page.
  }
}

export const postJson = <T>(path: string, body: object, codes?: FetchOptions["codes"]) =>
  fetchJson<T>(path, {
    codes,
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    // Under the page's own referrer policy, some browsers would send no Origin.
    referrerPolicy: "same-origin",
  });

export const fetchPublicTables = async () => (await fetchJson<Tables>("v1/tables")).tables;

export const fetchTableRow = (table: string) => fetchJson<TableRow>(`v1/tables/${encodeURIComponent(table)}`);

export const recordPath = (table: string) => `v1/tables/${encodeURIComponent(table)}/record`;

export const fetchRecord = (table: string) => fetchText(recordPath(table));

/** A QR code, as the address of an image. */
export const fetchQrCode = async (text: string) => (await postJson<{ image: string }>("v1/qr", { text })).image;

/** The players whom the server's cookies keep for this browser, after any change. */
export async function fetchCookiePlayers(change: { remember?: string; forget?: string } = {}) {
  const port = location.port || (location.protocol === "https:" ? 443 : 80);
  return (await postJson<KeptPlayers>(`v1/browser/${port}/players`, change)).players;
}
