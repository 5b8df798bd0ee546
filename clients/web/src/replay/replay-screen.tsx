// The replay of a game on this server, or of the file that the player has opened.

import { useEffect, useErrorBoundary } from "preact/hooks";
import { account } from "../account/account";
import { fetchRecord, isOutage } from "../shared/http";
import { Message } from "../shared/message";
import { useQuery } from "../shared/query";
import { router, START } from "../shared/router";
import { tabStore } from "../shared/storage";
import { explain, t } from "../text";
import { BadRecord } from "./record";
import type { ReplayProps } from "./replay";
import { Replay } from "./replay";

function GuardedReplay(props: ReplayProps) {
  // A file can be damaged in ways that show only when it is drawn.
  const [fault] = useErrorBoundary();
  if (!fault) return <Replay {...props} />;
  return <Message text={t.replay[fault instanceof BadRecord ? fault.why : "damaged"]} failed />;
}

export function ReplayScreen({ id, ...start }: { id: string } & Pick<ReplayProps, "autoplay" | "coached">) {
  const opened = id ? undefined : tabStore.load("openedRecord");
  const { answer, failure, refresh } = useQuery(() => (id ? fetchRecord(id) : undefined), [id]);
  const isOnline = account.status === "online";
  useEffect(() => void (isOnline && isOutage(failure) && refresh()), [isOnline]);
  useEffect(() => void (!id && !opened && router.replace(START)), []);
  const text = opened ?? answer;
  if (text !== undefined) return <GuardedReplay key={text} text={text} stored={Boolean(id)} {...start} />;
  return <Message text={failure ? explain(failure) : t.connecting} failed={Boolean(failure)} />;
}

export const CoachScreen = ({ id }: { id: string }) => <ReplayScreen id={id} coached />;
