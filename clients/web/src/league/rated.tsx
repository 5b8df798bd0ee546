// Play rated: seeking a game on the ladder, and going to its table.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { account } from "../account/account";
import { useConfirm } from "../shared/confirm";
import { hashOf, router } from "../shared/router";
import { tabStore } from "../shared/storage";
import { explain, t } from "../text";
import { HandleForm } from "./handle-form";
import { currentMembership } from "./membership";
import { OwnRating } from "./own-rating";
import { LeagueScreen } from "./parts";

/** The seek lasts as long as this screen is shown in this tab, through reloads and lost connections. */
function useSeek() {
  const membership = currentMembership();
  const earlier = tabStore.load("seek");
  const change = (matches: string[] | undefined) => tabStore.save("seek", matches);
  const matches = [...(membership?.matches.values() ?? [])];
  const found = earlier && matches.find(({ table, ladder }) => ladder && !earlier.includes(table))?.table;
  const seeks = Boolean(earlier && !found && membership?.isKnown);

  useLayoutEffect(() => {
    if (!seeks) return;
    membership?.seek();
    return () => membership?.cancelSeek();
  }, [seeks, membership]);
  useLayoutEffect(() => {
    if (found) router.go({ page: "table", id: found });
  }, [found]);
  useLayoutEffect(() => {
    if (seeks && membership?.refusal) change(undefined);
  });
  useLayoutEffect(() => () => change(undefined), []);

  // The player may have gone elsewhere while their handle was being registered.
  const start = () => router.route.page === "rated" && change([...(currentMembership()?.matches.keys() ?? [])]);
  return { isSeeking: Boolean(earlier && membership), start, stop: () => change(undefined) };
}

export function RatedScreen() {
  const words = t.league.rated;
  const membership = currentMembership();
  const { isSeeking, start, stop } = useSeek();
  useEffect(() => membership?.refresh(), [membership?.lastRating]);
  const { banned, recalling } = account;
  const { confirm, dialog } = useConfirm();
  const going = [...(membership?.matches.values() ?? [])].find(({ ladder }) => ladder);
  // A newcomer's form must stay while it makes them a player.
  const isSettled = useRef(false);
  isSettled.current ||= !recalling && (!membership || membership.isKnown);

  const action = () => {
    if (banned) return <p class="problem">{t.banned}</p>;
    if (!isSettled.current && !isSeeking) return <p class="quiet">{t.connecting}</p>;
    if (membership?.bot) return <p class="aside">{words.isBot}</p>;
    if (!membership?.handle && !isSeeking) {
      return <HandleForm action={words.register} onRegistered={start} />;
    }
    if (going && !isSeeking) {
      return (
        <>
          <p class="aside">{t.league.match.playing.ladder}</p>
          <a class="button primary large" href={hashOf({ page: "table", id: going.table })}>
            {t.home.enter}
          </a>
          <button
            type="button"
            class="button"
            onClick={() => confirm(words.findAnother, words.twoGames, words.findAnother, start)}
          >
            {words.findAnother}
          </button>
        </>
      );
    }
    return (
      <button type="button" class={`button large ${isSeeking ? "" : "primary"}`} onClick={isSeeking ? stop : start}>
        {isSeeking ? t.cancel : words.find}
      </button>
    );
  };
  return (
    <LeagueScreen tab="rated" title={t.league.tabs.rated}>
      <section class="panel">
        {membership?.handle && <OwnRating handle={membership.handle} />}
        <div role="status" class="seeking">
          {isSeeking && (
            <p>
              <strong>{words.seeking}</strong> {words.botsFill}
            </p>
          )}
          {isSeeking && membership?.keptApart && <p class="aside">{words.keptApart}</p>}
        </div>
        <p class="problem" role="alert">
          {!isSeeking && membership?.refusal && explain(membership.refusal)}
        </p>
        {action()}
      </section>
      <section class="panel">
        <h2>{words.how}</h2>
        <ul class="house-rules">
          {words.terms.map((term) => (
            <li>{term}</li>
          ))}
        </ul>
      </section>
      {dialog}
    </LeagueScreen>
  );
}
