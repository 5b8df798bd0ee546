// Tells members, on any screen, that somebody was let back in, and admins that somebody asks to be.

import { useEffect, useState } from "preact/hooks";
import { Pending } from "../league/parts";
import { useAction } from "../shared/action";
import { Dialog } from "../shared/dialog";
import { fetchFile } from "../shared/http";
import { IconButton } from "../shared/icons";
import { router } from "../shared/router";
import { load, save } from "../shared/storage";
import { t } from "../text";
import { club } from "./club";
import { returnInWords } from "./home-panels";
import { useOverview } from "./parts";
import { ReturnRequests } from "./returning";

const KEEP_FILE_MS = 60_000;

async function saveFile(url: string, name: string) {
  const href = URL.createObjectURL(await fetchFile(url));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

/** A link cannot carry a member's token, so the page fetches what any download link names. Gives why that failed. */
function useDownloads() {
  const { run, problem } = useAction();
  useEffect(() => {
    const shown = new AbortController();
    const intercept = (event: MouseEvent) => {
      const link = (event.target as Element).closest?.<HTMLAnchorElement>("a[download]");
      if (!link?.protocol.startsWith("http")) return;
      event.preventDefault();
      run(() => saveFile(link.href, link.download));
    };
    addEventListener("click", intercept, shown);
    return () => shown.abort();
  }, []);
  return problem;
}

function RequestsDialog({ onClose }: { onClose: () => void }) {
  const overview = useOverview();
  const rows = overview.answer?.returns;
  useEffect(() => void (rows?.length === 0 && onClose()), [rows]);
  return (
    <Dialog title={t.club.returning.requests} onClose={onClose}>
      <div class="club stack">{rows ? <ReturnRequests rows={rows} /> : <Pending of={overview} />}</div>
    </Dialog>
  );
}

export function ClubNotices() {
  const words = t.club.returning;
  const problem = useDownloads();
  const [isAnswering, setAnswering] = useState(false);
  const [dismissed, setDismissed] = useState({ waiting: 0, problem: "" });
  const { returns = [], waiting = 0 } = club.page ?? {};
  useEffect(() => setDismissed((last) => ({ ...last, waiting: Math.min(last.waiting, waiting) })), [waiting]);
  useEffect(() => setDismissed((last) => ({ ...last, problem: "" })), [problem]);
  // The oldest first, and one at a time, so that a later one cannot hide it.
  const unseen = returns.findLast(({ at }) => at > (load("returnsSeenAt") ?? 0));
  const isAsked = waiting > dismissed.waiting && router.route.page !== "admin";
  const [text, dismiss] = unseen
    ? [returnInWords(unseen), () => save("returnsSeenAt", unseen.at)]
    : isAsked
      ? [words.asking(waiting), () => setDismissed({ ...dismissed, waiting })]
      : [problem !== dismissed.problem && problem, () => setDismissed({ ...dismissed, problem: problem ?? "" })];
  return (
    <>
      <aside class="announcement club-notice" aria-label={t.club.home.title}>
        <p role="alert">{text}</p>
        {isAsked && !unseen && (
          <button type="button" class="button" onClick={() => setAnswering(true)}>
            {words.answer}
          </button>
        )}
        {text && <IconButton icon="close" label={t.close} onClick={dismiss} />}
      </aside>
      {isAnswering && <RequestsDialog onClose={() => setAnswering(false)} />}
    </>
  );
}
