// A table in play: the felt in its frame, with the company and the menu.

import type { View } from "continental-client";
import { useLayoutEffect, useState } from "preact/hooks";
import { ProfileDialog } from "../account/profile-dialog";
import { SeatList } from "../room/seat-list";
import { audienceInWords, paceInWords } from "../room/table-settings";
import { useAction } from "../shared/action";
import { Dialog } from "../shared/dialog";
import { Invitation } from "../shared/invitation";
import { lazy } from "../shared/lazy";
import { gameInProgress, OWN_GAMES_REFRESH_MS } from "../shared/own-games";
import { useQuery } from "../shared/query";
import { router, START } from "../shared/router";
import { chosenSettings } from "../start/new-table";
import { explain, isolated, t } from "../text";
import { Banners } from "./banners";
import { ChatBubble, ChatButton, ChatPanel, Muting } from "./chat-panel";
import { LeaveDialog } from "./leave-dialog";
import { toldLines } from "./log-lines";
import { PlayArea } from "./play-area";
import { AbsentSeats } from "./seat-head";
import type { Session } from "./session";
import type { Extras } from "./table-layout";
import { TableLayout } from "./table-layout";
import { TurnAlerts } from "./turn-alerts";
import { UsefulOnlyChoice } from "./waiting";

const LazyAfterMatch = lazy(async () => (await import("../league/after-match")).AfterMatch);

type Props = { session: Session; view: View };

function Rematch({ session, view }: Props) {
  const { run, problem } = useAction();
  const { rematch, seat, client } = session;
  // The host of the rematch can let the seat go, and nothing tells this table of that.
  const { answer: kept } = useQuery(
    () => rematch && gameInProgress(client, rematch.rematch),
    [rematch],
    rematch && OWN_GAMES_REFRESH_MS,
  );
  const isKept = kept?.progress?.invited;
  if (view.contest) return <LazyAfterMatch session={session} view={view} />;
  if (seat === undefined) return undefined;
  const asker = rematch && rematch.seat !== seat && view.seats[rematch.seat];
  return (
    <div class="stack">
      <div role="status">
        {asker && (
          <p class="aside">
            {t.frame.rematchOffered(isolated(asker.name))} {isKept && t.frame.seatIsKept}
          </p>
        )}
      </div>
      <button type="button" class="button primary large" onClick={() => run(() => session.openRematch())}>
        {rematch ? t.frame.joinRematch : t.frame.rematch}
      </button>
      {asker && isKept && (
        <button type="button" class="button" onClick={() => session.declineRematch()}>
          {t.frame.decline}
        </button>
      )}
      <p class="problem" role="alert">
        {problem}
      </p>
    </div>
  );
}

function Players({ session, view }: Props) {
  const { refusal } = session;
  return (
    <div class="stack">
      <SeatList session={session} view={view} level={chosenSettings().level} />
      <p class="problem" role="alert">
        {refusal && explain(refusal)}
      </p>
      <Invitation url={session.table.link} />
      <p class="quiet">{paceInWords(view)}</p>
      <p class="quiet">{audienceInWords(view)}</p>
      <Muting session={session} view={view} />
    </div>
  );
}

export function TableScreen(props: Props) {
  const { session, view } = props;
  const { seat, play, table } = session;
  const [dialog, setDialog] = useState("");
  const close = () => setDialog("");
  const lines = toldLines(play.log, view, seat);
  const label = seat === undefined ? t.frame.watching : view.practice ? t.frame.practice : undefined;
  const canPause = seat !== undefined && !view.contest && !view.paused && !view.winners;
  // Nobody needs a chat with bots.
  const hasChat = view.seats.some((other, number) => number !== seat && !other?.bot);

  // A narrow screen has its chat in a dialog.
  useLayoutEffect(() => {
    const { chat } = session;
    if (chat.wasInterrupted && chat.draft && hasChat) setDialog("chat");
    else chat.wasInterrupted = false;
  }, []);

  const extras: Extras = {
    menu: [
      canPause && { icon: "pause", label: t.frame.pause, act: () => session.attempt(() => table.pause()) },
      { icon: "people", label: t.table.players, act: () => setDialog("players") },
      { icon: "person", label: t.devices.title, act: () => setDialog("profile") },
    ],
    tools: hasChat && <ChatButton session={session} onClick={() => setDialog("chat")} />,

    preferences: <UsefulOnlyChoice session={session} view={view} />,
    side: hasChat && (
      <section class="panel" aria-label={t.chat.title}>
        <ChatPanel session={session} />
      </section>
    ),
    overlay: dialog !== "chat" && <ChatBubble session={session} />,
  };

  return (
    <TurnAlerts play={play} view={view}>
      <AbsentSeats.Provider value={view.seats.map((_, number) => session.isAbsent(number))}>
        <TableLayout
          view={view}
          lines={lines}
          label={label}
          offline={session.offline}
          paused={session.standsStill}
          extras={extras}
          banner={<Banners session={session} view={view} onPlayers={() => setDialog("players")} />}
          onLeave={() => router.go(START)}
        >
          <PlayArea play={play} view={view} latest={lines.at(-1)?.text}>
            <Rematch {...props} />
          </PlayArea>
        </TableLayout>
      </AbsentSeats.Provider>
      {dialog === "players" && (
        <Dialog title={t.table.players} onClose={close}>
          <Players {...props} />
        </Dialog>
      )}
      {dialog === "profile" && <ProfileDialog onClose={close} />}
      {dialog === "chat" && (
        <Dialog title={t.chat.title} onClose={close}>
          <ChatPanel session={session} onReacted={close} />
          <Muting session={session} view={view} />
        </Dialog>
      )}
      <LeaveDialog {...props} />
    </TurnAlerts>
  );
}
