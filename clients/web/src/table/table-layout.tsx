// What surrounds the felt, in a game and in a replay: the top bar, the score sheet and the log.

import type { View } from "continental-client";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { RulesDialog } from "../rules/rules-sheet";
import { classes } from "../shared/classes";
import { Dialog } from "../shared/dialog";
import type { IconName } from "../shared/icons";
import { Icon, IconButton } from "../shared/icons";
import { PreferencesDialog } from "../shared/preferences";
import { isUntimed } from "../start/settings";
import { t } from "../text";
import type { Lines } from "./log-lines";
import { LogLines, SpokenLog } from "./log-lines";
import { ScoreSheet, showsResult } from "./results";

export type MenuEntry = { icon: IconName; label: string; act: () => unknown; kind?: string };

/** What a live table has and a replay lacks. */
export interface Extras {
  menu: (MenuEntry | false)[];
  /** Buttons in the top bar. */
  tools: ComponentChildren;
  /** Among the preferences. */
  preferences?: ComponentChildren;

  /** Under the log, on a wide screen. */
  side: ComponentChildren;
  /** On top of the felt. */
  overlay: ComponentChildren;
}

function Menu({ entries, onClose }: { entries: MenuEntry[]; onClose: () => void }) {
  const pick = ({ act }: MenuEntry) => {
    onClose();
    act();
  };
  return (
    <Dialog title={t.frame.menu} onClose={onClose}>
      <ul class="rows menu">
        {entries.map((entry) => (
          <li key={entry.icon} class={entry.kind}>
            <button type="button" class="row" onClick={() => pick(entry)}>
              <Icon name={entry.icon} />
              {entry.label}
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

export function TableLayout({
  view,
  lines,
  label,
  offline,
  paused = view.paused,
  extras,
  banner,
  onLeave,
  children,
}: {
  view: View;
  lines: Lines;
  label?: string;
  offline?: boolean;
  /** Whether the clocks stand still. */
  paused?: boolean;
  extras?: Extras;
  /** Between the top bar and the felt. */
  banner?: ComponentChildren;
  onLeave: () => void;
  children: ComponentChildren;
}) {
  const [dialog, setDialog] = useState("");
  const close = () => setDialog("");
  const { rules, deal = 1, contract } = view;
  /** A phone's bar has no room for these beside the chat and the menu. */
  const folded: MenuEntry[] = [
    { icon: "log", label: t.table.log, act: () => setDialog("log"), kind: "narrow-only" },
    { icon: "settings", label: t.preferences.title, act: () => setDialog("preferences"), kind: "narrow-only" },
  ];
  return (
    <div class={classes({ game: true, untimed: isUntimed(view.timing), paused })}>
      <header class="bar">
        <IconButton icon="back" label={t.frame.leave} onClick={onLeave} />
        <span class="brand wide-only">Continental</span>
        <h1 class="two-lines">
          <strong>{contract && t.contract(contract)}</strong>
          {offline && showsResult(view) ? (
            <span class="lost">{t.offline}</span>
          ) : (
            <span>{[t.frame.deal(deal, rules.contracts.length), label].filter(Boolean).join(" · ")}</span>
          )}
        </h1>
        {extras ? (
          extras.tools
        ) : (
          <IconButton kind="narrow-only" icon="log" label={t.table.log} onClick={() => setDialog("log")} />
        )}
        <IconButton kind="narrow-only" icon="scores" label={t.frame.scores} onClick={() => setDialog("scores")} />
        <IconButton
          kind={extras && "wide-only"}
          icon="settings"
          label={t.preferences.title}
          onClick={() => setDialog("preferences")}
        />
        <IconButton icon="rules" label={t.frame.rules} onClick={() => setDialog("rules")} />
        {extras && <IconButton icon="menu" label={t.frame.menu} onClick={() => setDialog("menu")} />}
      </header>
      <div class="strip" role="status">
        {banner}
      </div>
      <main class={classes({ felt: true, ended: showsResult(view), offline })}>{children}</main>
      {extras?.overlay}
      <aside class="side wide-only">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it. */}
        <section class="panel" tabIndex={0} aria-label={t.result.sheet}>
          <ScoreSheet view={view} />
        </section>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it. */}
        <section class="panel" tabIndex={0} aria-label={t.table.log}>
          <LogLines lines={lines} />
        </section>
        {extras?.side}
      </aside>
      <SpokenLog lines={lines} />
      {dialog === "menu" && (
        <Menu entries={[...(extras?.menu ?? []), ...folded].filter((entry) => entry !== false)} onClose={close} />
      )}
      {dialog === "preferences" && <PreferencesDialog onClose={close}>{extras?.preferences}</PreferencesDialog>}
      {dialog === "rules" && <RulesDialog rules={rules} onClose={close} />}
      {dialog === "log" && (
        <Dialog title={t.table.log} onClose={close}>
          <LogLines lines={lines} />
        </Dialog>
      )}
      {dialog === "scores" && (
        <Dialog title={t.result.sheet} onClose={close}>
          <ScoreSheet view={view} />
        </Dialog>
      )}
    </div>
  );
}
