// The way to the guided deal. Only this part of it loads with the start page.

import { load, visitedTables } from "../shared/storage";
import { t } from "../text";

export const hasFinishedAGame = () => visitedTables().some(([, { seat, finished }]) => finished && seat !== undefined);

export const GuideLink = () => (
  <a class="button guide-link" href="#learn">
    {t.home.learn}
  </a>
);

/** For a newcomer. */
export const GuideOffer = () =>
  !load("guideDone") &&
  !hasFinishedAGame() && (
    <section class="panel guide-offer">
      <p>{t.home.newHere}</p>
      <GuideLink />
    </section>
  );
