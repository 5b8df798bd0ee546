// A table before its game starts.

import type { View } from "continental-client";
import { useState } from "preact/hooks";
import { ProfileDialog } from "../account/profile-dialog";
import { ContestWait } from "../league/contest-wait";
import { currentMembership } from "../league/membership";
import { SeatOnlineBot } from "../league/online-bots";
import { useConfirm } from "../shared/confirm";
import { useFallbackFocus } from "../shared/focus";
import { IconButton } from "../shared/icons";
import { Invitation } from "../shared/invitation";
import { PreferencesDialog } from "../shared/preferences";
import { router, START } from "../shared/router";
import { chosenSettings } from "../start/new-table";
import { ChatBubble, ChatPanel, Muting } from "../table/chat-panel";
import { LeaveDialog } from "../table/leave-dialog";
import type { Session } from "../table/session";
import { explain, isolated, t } from "../text";
import { keptFor, SeatList } from "./seat-list";
import { TableSettings } from "./table-settings";

type Props = { session: Session; view: View };

/** What the game is waiting for. */
function waitOf({ session, view }: Props) {
  if (view.contest) return <ContestWait session={session} />;
  if (!view.hosted) return t.room.starts;
  if (session.isHost) return t.room.youStart;
  const host = view.seats[view.host ?? -1];
  return host ? t.room.hostStarts(isolated(host.name)) : t.room.hostNotHere;
}

/** The one thing that the player can do to get the game going. */
function NextStep({ session, view }: Props) {
  const { confirm, dialog } = useConfirm();
  const { seats, hosted, contest } = view;
  const isFull = seats.every(Boolean);
  const button = (label: string, act: () => unknown, look = "primary") => (
    <button type="button" class={`button large ${look}`} onClick={act}>
      {label}
    </button>
  );

  if (session.seat === undefined) {
    if (contest && !session.wasTurnedAway && !currentMembership()?.matches.has(session.id)) return undefined;
    const hasRoom = seats.some((seat, number) => !seat && !keptFor(view, number));
    return (
      <>
        {session.wasTurnedAway && !hasRoom && (
          <p class="aside" role="status">
            {isFull ? t.room.full : t.room.allKept}
          </p>
        )}
        {(hasRoom || !session.wasTurnedAway) && button(t.room.sit, () => session.sit())}
      </>
    );
  }
  if (hosted && !session.isHost) {
    const isGone = view.host === undefined || session.isAbsent(view.host);
    return isGone && button(t.room.takeHost, () => session.attempt(() => session.table.takeHost()), "");
  }
  const start = () => session.start(chosenSettings().level);
  const missing = seats.flatMap(
    (seat, number) => (session.isAbsent(number) ? seat?.name : keptFor(view, number)) ?? [],
  );
  const askFirst = () => confirm(t.room.start, t.room.missing(missing.map(isolated)), t.room.startAnyway, start);
  // While a seat is free, a friend may be on the way to it.
  const look = isFull ? "primary" : "";
  return (
    !contest && (
      <>
        {button(isFull ? t.room.start : t.room.fill, missing.length ? askFirst : start, look)}
        {dialog}
      </>
    )
  );
}

export function Room(props: Props) {
  const { session, view } = props;
  const [dialog, setDialog] = useState("");
  const close = () => setDialog("");
  const heading = useFallbackFocus<HTMLHeadingElement>();
  const { refusal } = session;
  return (
    <>
      <header class="bar">
        <IconButton icon="back" label={t.frame.leave} onClick={() => router.go(START)} />
        <span class="brand name">Continental</span>
        <IconButton icon="person" label={t.devices.title} onClick={() => setDialog("profile")} />
        <IconButton icon="settings" label={t.preferences.title} onClick={() => setDialog("preferences")} />
      </header>
      <ChatBubble session={session} />
      <main class="lobby room">
        <section class="panel">
          <h1 ref={heading} tabIndex={-1}>
            {t.room.title}
          </h1>
          <p class="quiet">{waitOf(props)}</p>
          {session.seat !== undefined && !view.contest && <Invitation url={session.table.link} />}
          <SeatList session={session} view={view} level={chosenSettings().level} />
          <p class="problem" role="alert">
            {refusal && explain(refusal)}
          </p>
          <NextStep {...props} />
          <SeatOnlineBot {...props} />
        </section>
        <TableSettings {...props} />
        <section class="panel">
          <h2>{t.chat.title}</h2>
          <ChatPanel session={session} />
          <Muting session={session} view={view} />
        </section>
      </main>
      {dialog === "profile" && <ProfileDialog onClose={close} />}
      {dialog === "preferences" && <PreferencesDialog onClose={close} />}
      <LeaveDialog {...props} />
    </>
  );
}
