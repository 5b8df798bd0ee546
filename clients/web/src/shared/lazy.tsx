// Parts of the page that are downloaded when they are first needed.

import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../text";
import { fetchText } from "./http";

const SLOW_MS = 10_000;

/** The address of the present build's main script, as the page names it. */
const BUILD = document.querySelector("script[type=module]")?.getAttribute("src") ?? "";

/** A browser may remember that a module failed, so only a reload is sure to fetch it again. */
async function reloadIf(isWanted: (page: string) => boolean) {
  const page = await fetchText("./").catch(() => undefined); // With no server, a reload would lose the page.
  if (page !== undefined && isWanted(page)) location.reload();
}

/**
 * Gives what `importing` gives, or undefined if that fails. An upgraded server no longer has this build's files, and the
 * page then reloads. The address and the browser's storage bring it back to where it was.
 */
export async function download<T>(importing: () => Promise<T>) {
  try {
    return await importing();
  } catch {
    await reloadIf((page) => page.includes('id="app"') && !page.includes(BUILD));
    return undefined;
  }
}

export const LoadFailure = () => (
  <p class="load-failure" role="alert">
    {t.loading.failed}{" "}
    <button type="button" class="link" onClick={() => reloadIf(() => true)}>
      {t.games.retry}
    </button>
  </p>
);

/** A component that `importing` gives, by an `import()`. It draws nothing while that is on its way. */
export function lazy<Props extends object>(importing: () => Promise<ComponentType<Props>>) {
  const loaded = signal<ComponentType<Props> | "slow" | "failed">();
  const fetchIt = async () => {
    if (typeof loaded.value === "function") return;
    const timer = setTimeout(() => {
      loaded.value = "slow";
    }, SLOW_MS);
    const component = await download(importing);
    clearTimeout(timer);
    loaded.value = component ?? "failed";
  };
  return (props: Props) => {
    useLayoutEffect(() => void fetchIt(), []);
    const Loaded = loaded.value;
    return typeof Loaded === "string" ? <LoadFailure /> : Loaded && <Loaded {...props} />;
  };
}
