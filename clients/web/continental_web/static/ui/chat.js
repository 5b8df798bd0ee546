// The chat and the quick reactions.

import { refusedWith } from "../sdk/index.js";
import { explain, t } from "../text/index.js";
import { html, Icon, useEffect, useRef, useState } from "./base.js";
import { checkbox } from "./fields.js";

/** @import { Session } from "../net/session.js" */
/** @import { Emote } from "../sdk/index.js" */

const MAX_CHAT = 500;
/** Faces that even a system without an emoji font can draw. @type {Record<Emote, string>} */
const EMOJI = { well_played: "😎", thanks: "😊", laugh: "😂", wow: "😮", oops: "😅", thinking: "😶" };

/** @param {{line: import("../net/chat.js").ChatLine}} props */
const Said = ({ line: { name, text, emote } }) => html`
  <span class="speaker"><bdi class="name">${name}</bdi></span>${" "}
  <bdi>${emote ? `${EMOJI[emote] ?? ""} ${t.chat.emotes[emote] ?? "…"}` : text}</bdi>`;

/** What has just been said, for a player whose chat is closed. Taps go through it. @param {{session: Session}} props */
export const ChatBubble = ({ session: { chat } }) => html`
  <div class="bubble narrow-only" role="status">${chat.fresh && html`<p key=${chat.fresh.id}><${Said} line=${chat.fresh} /></p>`}</div>`;

/** @param {{session: Session, onClick: () => void}} props */
export function ChatButton({ session: { chat }, onClick }) {
  const label = chat.unread ? `${t.chat.title}: ${t.chat.unread(chat.unread)}` : t.chat.title;
  return html`
    <button type="button" class="icon-button narrow-only badged" aria-label=${label} title=${label} onClick=${onClick}>
      <${Icon} name="chat" />${chat.unread > 0 && html`<b>${Math.min(chat.unread, 9)}</b>`}
    </button>`;
}

/** @param {{session: Session, onReacted?: () => void}} props */
function Composer({ session: { table, offline }, onReacted }) {
  const [text, setText] = useState("");
  const [failure, setFailure] = useState(/** @type {unknown} */ (undefined));
  /** @param {SubmitEvent} event */
  const say = (event) => {
    event.preventDefault();
    if (!text.trim()) return;
    setText("");
    setFailure(undefined);
    table.say(text).catch((error) => {
      setFailure(error);
      setText((newer) => (newer ? `${text} ${newer}` : text));
    });
  };
  /** @param {Emote} emote */
  const react = (emote) => {
    setFailure(undefined);
    table.react(emote).then(onReacted, setFailure);
  };
  return html`
    <div class="emotes">
      ${
        /** @type {[Emote, string][]} */ (Object.entries(EMOJI)).map(
          ([emote, emoji]) => html`
          <button type="button" disabled=${offline} onClick=${() => react(emote)}>
            <span aria-hidden="true">${emoji}</span>${t.chat.emotes[emote]}
          </button>`,
        )
      }
    </div>
    <form class="field-row" onSubmit=${say}>
      <span class="field">
        <input value=${text} onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => setText(event.currentTarget.value)}
          aria-label=${t.chat.message} placeholder=${t.chat.message} maxlength=${MAX_CHAT} dir="auto" autocomplete="off" enterkeyhint="send" />
      </span>
      <button class="button">${t.chat.send}</button>
    </form>
    <p class="problem" role="alert">${failure && (refusedWith(failure, "rate_limited") ? t.chat.tooFast : explain(failure))}</p>`;
}

/** @param {{session: Session, onReacted?: () => void}} props */
export function ChatPanel({ session, onReacted }) {
  const { chat, seat } = session;
  const { lines } = chat;
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    list.current?.scrollTo(0, list.current.scrollHeight);
    // A panel that the layout hides has not been read.
    if (list.current?.offsetParent && chat.unread) {
      chat.markRead();
      chat.changed();
    }
  }, [lines.at(-1)?.id]);
  return html`
    <div class="chat">
      <div ref=${list} class="said" role="log" tabindex="0" aria-label=${t.chat.said}>
        ${!lines.length && html`<p class="quiet">${chat.isOff ? t.chat.isOff : t.chat.empty}</p>`}
        ${lines.map((line) => html`<p key=${line.id}><${Said} line=${line} /></p>`)}
      </div>
      ${seat === undefined ? html`<p class="quiet">${t.chat.playersOnly}</p>` : html`<${Composer} session=${session} onReacted=${onReacted} />`}
    </div>`;
}

/** @param {{session: Session, view: View}} props */
export function Muting({ session: { chat, seat: own }, view }) {
  const others = view.seats.flatMap((other, seat) =>
    other && !other.bot && seat !== own ? { seat, name: other.name } : [],
  );
  return html`
    <details class="muting">
      <summary>${t.chat.mute}</summary>
      ${checkbox(t.chat.muteAll, chat.isOff, (isOff) => chat.turnOff(isOff))}
      ${!chat.isOff && others.map(({ seat, name }) => checkbox(name, chat.muted.includes(seat), (on) => chat.mute(seat, on)))}
    </details>`;
}
