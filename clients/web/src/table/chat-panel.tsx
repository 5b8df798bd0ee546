// The chat and the quick reactions.

import type { Emote, View } from "continental-client";
import { refusedWith } from "continental-client";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Checkbox } from "../shared/fields";
import { Icon } from "../shared/icons";
import { explain, t } from "../text";
import type { ChatLine } from "./chat";
import type { Session } from "./session";

const MAX_CHAT = 500;
/** Faces that even a system without an emoji font can draw. */
const EMOJI: Record<Emote, string> = {
  well_played: "😎",
  thanks: "😊",
  laugh: "😂",
  wow: "😮",
  oops: "😅",
  thinking: "😶",
};

const Said = ({ line: { name, text, emote } }: { line: ChatLine }) => (
  <>
    <span class="speaker">
      <bdi class="name">{name}</bdi>
    </span>{" "}
    <bdi>{emote ? `${EMOJI[emote] ?? ""} ${t.chat.emotes[emote] ?? "…"}` : text}</bdi>
  </>
);

/** What has just been said, for a player whose chat is closed. Taps go through it. */
export const ChatBubble = ({ session: { chat } }: { session: Session }) => (
  <div class="bubble narrow-only" role="status">
    {chat.fresh.value && (
      <p key={chat.fresh.value.id}>
        <Said line={chat.fresh.value} />
      </p>
    )}
  </div>
);

export function ChatButton({ session: { chat }, onClick }: { session: Session; onClick: () => void }) {
  const label = chat.unread ? `${t.chat.title}: ${t.chat.unread(chat.unread)}` : t.chat.title;
  return (
    <button type="button" class="icon-button narrow-only badged" aria-label={label} title={label} onClick={onClick}>
      <Icon name="chat" />
      {chat.unread > 0 && <b>{Math.min(chat.unread, 9)}</b>}
    </button>
  );
}

function Composer({ session: { table, offline, chat }, onReacted }: { session: Session; onReacted?: () => void }) {
  const text = chat.draft;
  const setText = (typed: string) => {
    chat.draft = typed;
  };
  const field = useRef<HTMLInputElement>(null);
  // The typing goes on in the next screen's field, or it would go to the table as moves.
  const [resumes] = useState(chat.wasInterrupted);
  useLayoutEffect(() => {
    const input = field.current;
    if (resumes) input?.focus();
    if (document.activeElement === input || input?.closest("dialog")) chat.wasInterrupted = false;
    return () => {
      chat.wasInterrupted = document.activeElement === input && !input?.closest("dialog");
    };
  }, []);
  const [failure, setFailure] = useState<unknown>();
  const say = (event: SubmitEvent) => {
    event.preventDefault();
    if (!text.trim()) return;
    setText("");
    setFailure(undefined);
    table.say(text).catch((error) => {
      setFailure(error);
      setText(chat.draft ? `${text} ${chat.draft}` : text);
    });
  };
  const react = (emote: Emote) => {
    setFailure(undefined);
    table.react(emote).then(onReacted, setFailure);
  };
  return (
    <>
      <div class="emotes">
        {(Object.entries(EMOJI) as [Emote, string][]).map(([emote, emoji]) => (
          <button type="button" disabled={offline} onClick={() => react(emote)}>
            <span aria-hidden="true">{emoji}</span>
            {t.chat.emotes[emote]}
          </button>
        ))}
      </div>
      <form class="field-row" onSubmit={say}>
        <span class="field">
          <input
            ref={field}
            // biome-ignore lint/a11y/noAutofocus: It gives the focus back to a player who was typing.
            autoFocus={resumes}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
            aria-label={t.chat.message}
            placeholder={t.chat.message}
            maxLength={MAX_CHAT}
            dir="auto"
            autocomplete="off"
            enterkeyhint="send"
          />
        </span>
        <button type="submit" class="button">
          {t.chat.send}
        </button>
      </form>
      <p class="problem" role="alert">
        {failure !== undefined && (refusedWith(failure, "rate_limited") ? t.chat.tooFast : explain(failure))}
      </p>
    </>
  );
}

export function ChatPanel({ session, onReacted }: { session: Session; onReacted?: () => void }) {
  const { chat, seat } = session;
  const { lines } = chat;
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    list.current?.scrollTo(0, list.current.scrollHeight);
    // A panel that the layout hides has not been read.
    if (list.current?.offsetParent && chat.unread) {
      chat.markRead();
    }
  }, [lines.at(-1)?.id]);
  return (
    <div class="chat">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it. */}
      <div ref={list} class="said" role="log" tabIndex={0} aria-label={t.chat.said}>
        {!lines.length && <p class="quiet">{chat.isOff ? t.chat.isOff : t.chat.empty}</p>}
        {lines.map((line) => (
          <p key={line.id}>
            <Said line={line} />
          </p>
        ))}
      </div>
      {seat === undefined ? (
        <p class="quiet">{t.chat.playersOnly}</p>
      ) : (
        <Composer session={session} onReacted={onReacted} />
      )}
    </div>
  );
}

export function Muting({ session: { chat, seat: own }, view }: { session: Session; view: View }) {
  const others = view.seats.flatMap((other, seat) =>
    other && !other.bot && seat !== own ? { seat, name: other.name } : [],
  );
  return (
    <details class="muting">
      <summary>{t.chat.mute}</summary>
      <Checkbox label={t.chat.muteAll} checked={chat.isOff} onChange={(isOff) => chat.turnOff(isOff)} />
      {!chat.isOff &&
        others.map(({ seat, name }) => (
          <Checkbox label={name} checked={chat.muted.includes(seat)} onChange={(on) => chat.mute(seat, on)} />
        ))}
    </details>
  );
}
