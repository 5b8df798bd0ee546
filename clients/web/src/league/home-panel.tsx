// The way into the league from the start page.

import { t } from "../text";
import { currentMembership } from "./membership";
import { OwnRating } from "./own-rating";
import { leagueLinks, Tabs } from "./parts";

export function LeaguePanel() {
  const handle = currentMembership()?.handle;
  const [[rated, playRated], ...others] = leagueLinks();
  return (
    <section class="panel league league-panel">
      <h2>{t.league.title}</h2>
      {handle ? <OwnRating key={handle} handle={handle} /> : <p class="quiet">{t.league.about}</p>}
      <a class="button primary" href={rated}>
        {playRated}
      </a>
      <Tabs label={t.league.title} links={others} />
    </section>
  );
}
