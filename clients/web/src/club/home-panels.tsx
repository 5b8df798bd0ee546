// What a club adds to the start page.

import type { ClubStandingsRow, MemberReturned } from "continental-client";
import { useState } from "preact/hooks";
import { account } from "../account/account";
import { pages } from "../league/membership";
import { Pending } from "../league/parts";
import { Select } from "../shared/fields";
import { useQuery } from "../shared/query";
import { isolated, language, t } from "../text";
import { club } from "./club";
import { splitAtLinks } from "./links";
import { Panel, seasonName, timeOf } from "./parts";

const ONLINE_MS = 5_000;
const STANDINGS_MS = 15_000;

const listed = (names: string[]) => new Intl.ListFormat(language()).format(names.map(isolated));

export const returnInWords = ({ admin, name, at }: MemberReturned) =>
  t.club.returning.told(admin ? isolated(admin) : t.club.admin.erased, isolated(name), timeOf(at));

/** The notice, and who is there. */
export function NoticePanel() {
  const words = t.club.home;
  useQuery(() => club.refresh(), [], ONLINE_MS);
  const { page } = club;
  if (!page) return null;
  return (
    <Panel title={words.title}>
      {page.notice && (
        <p class="notice-text" dir="auto">
          {splitAtLinks(page.notice).map((part, place) =>
            place % 2 ? (
              <a href={part} target="_blank" rel="noopener noreferrer">
                {part}
              </a>
            ) : (
              part
            ),
          )}
        </p>
      )}
      <p>
        <strong>{words.online}</strong> {listed(page.online)}
      </p>
      <p class="quiet">{page.admins.length ? words.admins(listed(page.admins)) : words.noAdmin}</p>
      {page.returns.length > 0 && (
        <details>
          <summary>{words.returns(page.returns.length)}</summary>
          <ul class="house-rules">
            {page.returns.map((returned) => (
              <li>{returnInWords(returned)}</li>
            ))}
          </ul>
        </details>
      )}
      {page.admin && (
        <a class="button" href="#admin">
          {t.club.admin.title}
        </a>
      )}
    </Panel>
  );
}

export function StandingsPanel() {
  const words = t.club.standings;
  const [chosen, choose] = useState<number>();
  const standings = useQuery(() => pages.clubStandings(chosen), [chosen, club.changes, account.name], STANDINGS_MS);
  const { answer } = standings;
  return (
    <Panel title={words.title}>
      <Pending of={standings} />
      {answer && answer.seasons.length > 1 && (
        <Select
          label={words.season}
          value={answer.season.number}
          choices={answer.seasons.toReversed().map((season) => [season.number, seasonName(season)])}
          onChange={choose}
        />
      )}
      {answer && answer.rows.length > 0 && <StandingsTable rows={answer.rows} />}
      {answer && <p class="quiet">{answer.rows.length ? words.about : words.none}</p>}
      {answer && answer.rows.length > 0 && (
        <a
          class="link"
          href={`v1/club/standings.csv?season=${answer.season.number}`}
          download={`season-${answer.season.number}.csv`}
        >
          {words.save}
        </a>
      )}
    </Panel>
  );
}

function StandingsTable({ rows }: { rows: ClubStandingsRow[] }) {
  const words = t.club.standings;
  const average = (value: number, digits: number) =>
    value.toLocaleString(language(), { minimumFractionDigits: digits, maximumFractionDigits: digits });
  return (
    <table class="club-standings">
      <thead>
        <tr>
          {[words.member, words.games, words.wins, words.place, words.points].map((heading) => (
            <th scope="col">{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ rank, name, games, wins, average_place, average_points }) => (
          <tr aria-current={name === account.name ? "true" : undefined}>
            <th scope="row">
              <span class="quiet">{rank}</span> <bdi>{name}</bdi>
            </th>
            <td data-label={words.games}>{games}</td>
            <td data-label={words.wins}>{wins}</td>
            <td data-label={words.place}>{average(average_place, 2)}</td>
            <td data-label={words.points}>{average(average_points, 1)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
