// A handle with its present rating.

import { useQuery } from "../shared/query";
import { t } from "../text";
import { currentMembership, pages } from "./membership";
import { dotted, Handle, margin, rankText, ratingText } from "./parts";

const REFRESH_MS = 60_000;

export function OwnRating({ handle }: { handle: string }) {
  const { answer } = useQuery(() => pages.profile(handle), [handle, currentMembership()?.lastRating], REFRESH_MS);
  const rated = answer?.played && answer;
  const details = rated ? dotted(`${ratingText(rated)} ${margin(rated)}`, rankText(rated)) : answer && t.league.unrated;
  return (
    <p class="own-rating">
      <Handle handle={handle} /> <span class="quiet">{details}</span>
    </p>
  );
}
