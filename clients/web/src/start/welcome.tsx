// The banner and the name form, with which both the start page and an invitation begin.

import type { Card, RuleSet } from "continental-client";
import { refusedWith } from "continental-client";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { account } from "../account/account";
import { NameForm } from "../account/name-form";
import { ProfileDialog } from "../account/profile-dialog";
import { GuideLink } from "../guide/offer";
import { RulesDialog } from "../rules/rules-sheet";
import { CardFace } from "../shared/card";
import { fetchTableRow } from "../shared/http";
import { IconButton } from "../shared/icons";
import { OtherLanguages, PreferencesDialog } from "../shared/preferences";
import { useQuery } from "../shared/query";
import { router } from "../shared/router";
import { explain, isolated, presetName, t } from "../text";

const FAN: Card[] = ["9H", "TH", "JK", "QH", "KS"];

export function Banner({ rules, title }: { rules?: RuleSet; title?: string }) {
  const [reading, setReading] = useState(false);
  const [choosing, setChoosing] = useState(false);
  return (
    <>
      <header class="banner">
        <nav>
          {rules && (
            <button type="button" onClick={() => setReading(true)}>
              {t.frame.rules}
            </button>
          )}
          <OtherLanguages />
          <IconButton icon="settings" label={t.preferences.title} onClick={() => setChoosing(true)} />
        </nav>
        <div class="fan" aria-hidden="true">
          {FAN.map((card) => (
            <CardFace card={card} wild={card === "JK"} />
          ))}
        </div>
        <h1 class="brand" dir="auto">
          {title || "Continental"}
        </h1>
        <p>{t.home.tagline}</p>
      </header>
      {choosing && <PreferencesDialog onClose={() => setChoosing(false)} />}
      {reading && rules && (
        <RulesDialog rules={rules} onClose={() => setReading(false)}>
          <GuideLink />
        </RulesDialog>
      )}
    </>
  );
}

/** The name form, with the way to the player's devices. */
export function StartPanel({
  heading,
  problem,
  onNamed,
  children,
}: {
  heading?: ComponentChildren;
  problem?: string;
  onNamed?: (choice: string) => void;
  children: ComponentChildren;
}) {
  const [isOpen, setOpen] = useState(false);
  const { client, signedOut } = account;
  return (
    <>
      <div class="panel start">
        {heading && <h2 class="centred">{heading}</h2>}
        {signedOut && (
          <p class="aside" role="alert">
            {t.devices.signedOut(isolated(signedOut))}
          </p>
        )}
        {account.switchedElsewhere && (
          <p class="aside" role="alert">
            {t.devices.switchedElsewhere(isolated(account.name))}
          </p>
        )}
        <NameForm kind="stack" problem={problem} onNamed={onNamed}>
          {children}
        </NameForm>
        <button type="button" class="link" onClick={() => setOpen(true)}>
          {client ? t.devices.title : t.devices.playedBefore}
        </button>
      </div>
      {isOpen && <ProfileDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function WhoInvites({ table }: { table: string }) {
  const { answer: row, failure } = useQuery(() => fetchTableRow(table), [table]);
  if (refusedWith(failure, "no_such_table")) return explain(failure);
  const host = row?.names[row.host ?? -1];
  return row && host ? t.home.invitedBy(isolated(host), presetName(row.preset)) : t.home.invited;
}

/** What a newcomer who follows a link sees first. The table's rules are in its waiting room. */
export const Welcome = () => (
  <>
    <Banner />
    <main class="lobby">
      <StartPanel heading={router.route.page === "watch" ? t.home.toWatch : <WhoInvites table={router.route.id} />}>
        <button type="submit" class="button primary large">
          {t.home.enter}
        </button>
        {router.route.page === "watch" && (
          <a class="link centred" href={`#follow=${router.route.id}`}>
            {t.league.live.withoutName}
          </a>
        )}
      </StartPanel>
    </main>
  </>
);
