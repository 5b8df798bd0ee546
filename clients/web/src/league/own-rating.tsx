// A handle with its present rating.

import { useQuery } from "../shared/query";
import { t } from "../text";
import { pages } from "./membership";
import { dotted, Handle, margin, ratingText } from "./parts";

const REFRESH_MS = 60_000;

export function OwnRating({ handle }: { handle: string }) {
  const { answer } = useQuery(() => pages.profile(handle), [handle], REFRESH_MS);
  const rated = answer?.played && answer;
  const details = rated
    ? dotted(`${ratingText(rated)} ${margin(rated)}`, rated.rank && t.league.rank(rated.rank))
    : answer && t.league.unrated;
  return (
    <p class="own-rating">
      <Handle handle={handle} /> <span class="quiet">{details}</span>
    </p>
  );
}
