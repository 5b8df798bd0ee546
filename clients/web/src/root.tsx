// Chooses the screen.

import type { ComponentType } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { account } from "./account/account";
import { RecoveryKeyDialog } from "./account/link-device";
import { OtherPlayers } from "./account/profile-dialog";
import { currentSignIn } from "./account/sign-in";
import { SigningIn } from "./account/sign-in-screen";
import { isClub } from "./club/closed";
import { AdminScreen, ClubNotices, club, Door } from "./club/club";
import { MatchNotice } from "./league/match-notice";
import { whyGone } from "./league/table-news";
import { Room } from "./room/room";
import { classes } from "./shared/classes";
import { LoadFailure, lazy } from "./shared/lazy";
import { Message } from "./shared/message";
import { namesTable, router, START_LINK } from "./shared/router";
import { StartPage } from "./start/start-page";
import { Welcome } from "./start/welcome";
import { currentSession } from "./table/current-session";
import { TableScreen } from "./table/table-screen";
import { missingLanguage, t, useWordsOf } from "./text";

const league = () => import("./league/screens");

/** A screen for each address `#PAGE=ID`, which loads when it is first shown. It needs no player. */
const SCREENS: Record<string, ComponentType<{ id: string }>> = {
  admin: AdminScreen,
  replay: lazy(async () => (await import("./replay/replay-screen")).ReplayScreen),
  coach: lazy(async () => (await import("./replay/replay-screen")).CoachScreen),
  learn: lazy(async () => (await import("./guide/guide-screen")).GuideScreen),
  follow: lazy(async () => (await import("./replay/follow-screen")).FollowScreen),
  rules: lazy(async () => (await import("./rules/shared-rules-screen")).SharedRulesScreen),
  rated: lazy(async () => (await league()).RatedScreen),
  ladder: lazy(async () => (await league()).LadderScreen),
  player: lazy(async () => (await league()).PlayerScreen),
  live: lazy(async () => (await league()).LiveScreen),
  tournaments: lazy(async () => (await league()).TournamentsScreen),
  tournament: lazy(async () => (await league()).TournamentScreen),
};

function SessionScreen() {
  const session = currentSession.value;
  if (!account.client && !account.recalling) return <Welcome />;
  if (account.id && !session) return <Message text={t.errors.no_such_table} failed />;
  if (session?.failure) return <Message text={whyGone(session.failure, session.view)} failed />;
  if (!session?.view || session.arriving) return <Message text={t.connecting} />;
  const Screen = session.view.status === "waiting" ? Room : TableScreen;
  return <Screen key={session.id} session={session} view={session.view} />;
}

function Screen() {
  const { route } = router;
  if (currentSignIn.value) return <SigningIn signIn={currentSignIn.value} />;
  if (club.isAtDoor) return <Door />;
  if (Object.hasOwn(SCREENS, route.page)) {
    const Chosen = SCREENS[route.page];
    return <Chosen key={route.id} id={route.id} />;
  }
  if (account.banned) {
    return (
      <Message text={t.banned}>
        <OtherPlayers />
      </Message>
    );
  }
  return namesTable(route) ? <SessionScreen /> : <StartPage />;
}

/** A fault in drawing a screen must not leave the page blank. Going elsewhere gives it a fresh start. */
function GuardedScreen() {
  const [fault, reset] = useErrorBoundary((error) => reportError(error));
  useEffect(() => (fault ? reset() : undefined), [router.route]);
  if (!fault) return <Screen />;
  return (
    <Message text={t.loading.broken} failed>
      <button type="button" class="button primary" onClick={() => location.reload()}>
        {t.games.retry}
      </button>
      <a class="button" href={START_LINK}>
        {t.toStart}
      </a>
    </Message>
  );
}

export function Root() {
  const session = currentSession.value;
  useWordsOf(session?.view?.rules.preset);
  const kind = session?.play.asked?.kind;
  const title = kind === "draw" || kind === "play" ? `${t.table.yourPlay} · Continental` : "Continental";
  useEffect(() => {
    document.title = title;
  }, [title]);
  // A table has a place of its own for the news, and a replay needs no connection.
  const unseen =
    ["replay", "coach", "learn"].includes(router.route.page) || (session?.view && session.view.status !== "waiting");
  return (
    <>
      {missingLanguage.value && <LoadFailure />}
      <MatchNotice />
      {isClub.value && <ClubNotices />}
      <GuardedScreen />
      <div class={classes({ connection: true, unseen })} role="status">
        {account.status === "lost" && <p>{t.reconnecting}</p>}
      </div>
      <RecoveryKeyDialog />
    </>
  );
}
