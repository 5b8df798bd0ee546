// Letting a member back on a new device: the device's side, and the admins'.

import type { ReturnRequest, ReturnRow, ReturnStatus } from "continental-client";
import { Refused } from "continental-client";
import { useRef } from "preact/hooks";
import { signInWith } from "../account/sign-in";
import { useAction } from "../shared/action";
import { postJson } from "../shared/http";
import { useQuery } from "../shared/query";
import { tabStore } from "../shared/storage";
import { explain, isolated, t } from "../text";
import { change } from "./parts";

const ASK_EVERY_MS = 2_000;

function whyNot(failure: unknown) {
  const words = t.club.returning;
  if (!(failure instanceof Refused)) return failure ? explain(failure) : undefined;
  if (failure.cause === "contest") return words.contest;
  if (failure.cause === "name_taken") return words.ambiguous;
  if (failure.code === "not_found") return words.noSuchMember;
  return failure.code === "not_allowed" && !failure.cause ? t.banned : explain(failure);
}

export function WaitingToReturn({ request, onApproved }: { request: ReturnRequest; onApproved: () => void }) {
  const words = t.club.returning;
  // The server forgets a request once it has told the answer, so asking again would make a new one.
  const isAnswered = useRef(false);
  const last = useRef<ReturnStatus>(undefined);
  const ask = async () => {
    if (isAnswered.current) return last.current;
    last.current = await postJson<ReturnStatus>("v1/club/returns", request, { 404: "not_found", 409: "not_allowed" });
    isAnswered.current = last.current.status !== "waiting";
    if (last.current.code) {
      signInWith(last.current.code);
      onApproved();
    }
    return last.current;
  };
  const { answer, failure } = useQuery(ask, [request.attempt], ASK_EVERY_MS);
  const isWaiting = answer?.status === "waiting" && !failure;
  return (
    <>
      <h2>{words.title(isolated(request.name))}</h2>
      <div class="stack" role="status">
        {isWaiting && <p>{words.tellNumber}</p>}
        {isWaiting && <p class="check-number">{answer.number}</p>}
      </div>
      <p class="problem" role="alert">
        {answer?.status === "declined" ? words.declined : whyNot(failure)}
      </p>
      <button type="button" class="button" onClick={() => tabStore.save("returning", undefined)}>
        {t.cancel}
      </button>
    </>
  );
}

export function ReturnRequests({ rows }: { rows: ReturnRow[] }) {
  const words = t.club.returning;
  const { run, problem } = useAction();
  const answer = (request: string, approve: boolean) =>
    run(
      () => change("answer_return", { request, approve }),
      () => ({ not_allowed: t.club.returning.contest, not_found: t.club.returning.lapsed }),
    );
  return (
    <>
      <p>{words.checkNumber}</p>
      <ul class="rows">
        {rows.map(({ request, name, number }) => (
          <li class="row" key={request}>
            <span class="two-lines">
              <strong dir="auto">{name}</strong>
              <span class="check-number">{number}</span>
            </span>
            <div class="league-buttons">
              <button type="button" class="button" onClick={() => answer(request, false)}>
                {words.decline}
              </button>
              <button type="button" class="button primary" onClick={() => answer(request, true)}>
                {words.approve}
              </button>
            </div>
          </li>
        ))}
      </ul>
      <p class="problem" role="alert">
        {problem}
      </p>
    </>
  );
}
