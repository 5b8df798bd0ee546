// The bots that accept challenges, and seating one at a table.

import type { OnlineBot, Preset, View } from "continental-client";
import { useState } from "preact/hooks";
import { account } from "../account/account";
import { NameForm } from "../account/name-form";
import { differences } from "../rules/choice";
import { useAction } from "../shared/action";
import { Dialog } from "../shared/dialog";
import { presets } from "../shared/presets";
import { useQuery } from "../shared/query";
import { router } from "../shared/router";
import { note } from "../shared/storage";
import { chosenSettings } from "../start/new-table";
import { tableOptions } from "../start/settings";
import type { Session } from "../table/session";
import { presetName, t } from "../text";
import { pages } from "./membership";
import { dotted, Handle, Pending, ratingText } from "./parts";

const REFRESH_MS = 5_000;

const useOnlineBots = () => useQuery(() => pages.onlineBots(), [], REFRESH_MS);
const meanings = () => ({ not_found: t.league.bots.gone, not_allowed: t.league.bots.declined });

function BotRow({
  bot,
  linked,
  obstacle,
  label,
  busy,
  onChoose,
}: {
  bot: OnlineBot;
  linked?: boolean;
  obstacle?: string | false;
  label: string;
  busy: boolean;
  onChoose: () => void;
}) {
  const words = t.league.bots;
  const why = bot.tables ? obstacle : words.busy;
  const presets = bot.presets?.map(presetName).join(", ");
  return (
    <li class="row">
      <span class="two-lines">
        <strong>{linked ? <Handle handle={bot.handle} /> : bot.handle}</strong>
        <span>
          {dotted(bot.games ? ratingText(bot) : t.league.unrated, presets, bot.restricted && words.restricted, why)}
        </span>
      </span>
      {!why && (
        <button
          type="button"
          class="button"
          aria-label={`${label}: ${bot.handle}`}
          aria-disabled={busy}
          onClick={onChoose}
        >
          {label}
        </button>
      )}
    </li>
  );
}

/** Makes a table as near the player's own settings as the bot allows, and seats the bot there. */
async function tableWith({ handle, presets, min_turn_ms }: OnlineBot) {
  const client = await account.online();
  const settings = chosenSettings();
  const own = tableOptions(settings);
  const preset = (presets?.includes(settings.preset) ? settings.preset : presets?.[0]) as Preset;
  const rules = presets ? { preset, players: settings.overrides.players } : own.rules;
  const timing = own.timing && { ...own.timing, turn_ms: Math.max(own.timing.turn_ms, min_turn_ms) };
  const { table, commitment } = await client.request("create_table", { rules, timing, hosted: true });
  note(table, { commitment });
  await client.league.challenge(table, handle);
  return table;
}

/** With `only`, it shows that bot, and nothing while it is not online. */
export function OnlineBots({ only }: { only?: string }) {
  const words = t.league.bots;
  const polled = useOnlineBots();
  const { run, busy, problem } = useAction();
  const [awaited, setAwaited] = useState<OnlineBot>();
  const bots = polled.answer?.filter(({ handle }) => !only || handle === only);
  const play = (bot: OnlineBot) => {
    const { route } = router;
    setAwaited(undefined);
    run(async () => {
      const table = await tableWith(bot);
      if (router.route === route) router.go({ page: "table", id: table });
    }, meanings);
  };
  const choose = (bot: OnlineBot) => (account.client ? play(bot) : setAwaited(bot));
  if (only && !bots?.length && !problem) return undefined;
  return (
    <>
      <section class="panel">
        <h2>{only ? words.isOnline : words.title}</h2>
        <Pending of={polled} />
        {!only && bots && <p class="quiet">{bots.length ? words.about : words.none}</p>}
        <p class="problem" role="alert">
          {problem}
        </p>
        <ul class="rows">
          {bots?.map((bot) => (
            <BotRow
              key={bot.handle}
              bot={bot}
              linked={!only}
              label={words.play}
              busy={busy}
              onChoose={() => choose(bot)}
            />
          ))}
        </ul>
      </section>
      {awaited && (
        <Dialog title={words.play} onClose={() => setAwaited(undefined)}>
          <NameForm kind="stack" onNamed={() => play(awaited)}>
            <button type="submit" class="button primary large">
              {t.home.enter}
            </button>
          </NameForm>
        </Dialog>
      )}
    </>
  );
}

type RoomProps = { session: Session; view: View };

/** For a waiting room. It takes no room unless the player may seat a bot, and one is online. */
export function SeatOnlineBot(props: RoomProps) {
  const { session, view } = props;
  const arranges = session.seat !== undefined && !view.contest && (session.isHost || !view.hosted);
  return arranges && !view.seats.every(Boolean) && <BotsToSeat {...props} />;
}

function BotsToSeat({ session, view }: RoomProps) {
  const words = t.league.bots;
  const { answer: bots = [] } = useOnlineBots();
  const { run, busy, problem } = useAction();
  const [isOpen, setOpen] = useState(false);
  const { rules, timing } = view;
  // The server suits the packs to the number of players.
  const changes = differences(rules, presets[rules.preset] ?? rules);
  const isPlain = changes.every((option) => option === "players" || option === "packs");
  const obstacleTo = ({ presets, min_turn_ms }: OnlineBot) =>
    (presets && !(isPlain && presets.includes(rules.preset)) && words.otherRules) ||
    (timing.turn_ms < min_turn_ms && words.needsTime(Math.ceil(min_turn_ms / 1000)));
  const seat = ({ handle }: OnlineBot) =>
    run(() => session.client.league.challenge(session.id, handle).then(() => setOpen(false)), meanings);
  return (
    <>
      {bots.length > 0 && (
        <button type="button" class="button" onClick={() => setOpen(true)}>
          {words.seatOne(bots.length)}
        </button>
      )}
      {isOpen && (
        <Dialog title={words.title} onClose={() => setOpen(false)}>
          <div class="stack league">
            <p class="quiet">{bots.length ? words.about : words.none}</p>
            <p class="problem" role="alert">
              {problem}
            </p>
            <ul class="rows">
              {bots.map((bot) => (
                <BotRow
                  key={bot.handle}
                  bot={bot}
                  obstacle={obstacleTo(bot)}
                  label={words.seat}
                  busy={busy}
                  onChoose={() => seat(bot)}
                />
              ))}
            </ul>
          </div>
        </Dialog>
      )}
    </>
  );
}
