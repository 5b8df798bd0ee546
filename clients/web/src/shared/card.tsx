// Cards, drawn with text and paths so that they are crisp at any size.

import type { Card } from "continental-client";
import { JOKER } from "continental-client";
import { cardName, partsOf, t } from "../text";
import { classes } from "./classes";

const PIPS: Record<string, string> = {
  C: "M12 1a5.2 5.2 0 00-4.6 7.7A5.2 5.2 0 1011 16.6c-.2 2.6-1 4.7-2.8 6.4h7.6c-1.8-1.7-2.6-3.8-2.8-6.4a5.2 5.2 0 103.6-7.9A5.2 5.2 0 0012 1z",
  D: "M12 .5c2.5 4.2 5.6 8.1 9.3 11.5-3.7 3.4-6.8 7.3-9.3 11.5C9.5 19.3 6.4 15.4 2.7 12 6.4 8.6 9.5 4.7 12 .5z",
  H: "M12 22.5C9 17.5 1 13.8 1 7.6 1 4.4 3.4 2 6.5 2 9 2 11.1 3.6 12 6c.9-2.4 3-4 5.5-4C20.6 2 23 4.4 23 7.6c0 6.2-8 9.9-11 14.9z",
  S: "M12 .5C9 5.2 1.8 8.6 1.8 14c0 2.8 2.1 4.8 4.7 4.8 1.9 0 3.6-1 4.5-2.5-.2 2.7-1 4.9-2.8 6.7h7.6c-1.8-1.8-2.6-4-2.8-6.7.9 1.5 2.6 2.5 4.5 2.5 2.6 0 4.7-2 4.7-4.8C22.2 8.6 15 5.2 12 .5z",
  star: "M12 1l3.2 7.3 7.8.8-5.9 5.3 1.7 7.8-6.8-4-6.8 4 1.7-7.8L1 9.1l7.8-.8z",
  jester:
    "M12 3.5c2 2 3 4.6 3.2 7.5 1.6-2.3 4-3.5 6.8-2.5-2 2-2.8 5.5-2.8 9.5H4.8c0-4-.8-7.5-2.8-9.5 2.8-1 5.2.2 6.8 2.5C9 8.1 10 5.5 12 3.5zM4.8 19.3h14.4V22H4.8zM12 .6a1.7 1.7 0 100 3.4 1.7 1.7 0 000-3.4zM1.8 6.5a1.7 1.7 0 100 3.4 1.7 1.7 0 000-3.4zM22.2 6.5a1.7 1.7 0 100 3.4 1.7 1.7 0 000-3.4z",
};

const pip = (shape: string, role: string) => (
  <svg class={role} viewBox="0 0 24 24" aria-hidden="true">
    <path d={PIPS[shape]} />
  </svg>
);

const letterOf = (card: Card) => t.cards.letters[card[0]] ?? card[0];

const colourOf = (card: Card) => (card === JOKER ? "joker" : "DH".includes(card[1]) ? "red" : "black");

const describeCard = (card: Card, wild: boolean | undefined) =>
  wild ? `${cardName(card)}, ${t.cards.wild}` : cardName(card);

export function CardFace({ card, wild, small }: { card: Card; wild?: boolean; small?: boolean }) {
  const joker = card === JOKER;
  const letter = letterOf(card);
  return (
    <span
      class={`card ${colourOf(card)} ${classes({ wild, small })}`}
      data-card={card}
      role="img"
      aria-label={describeCard(card, wild)}
    >
      {joker ? pip("star", "star") : <b class={classes({ wide: letter.length > 1 })}>{letter}</b>}
      {pip(joker ? "jester" : card[1], "pip")}
      {!small && pip(joker ? "jester" : card[1], "big")}
      {wild && !joker && pip("star", "badge")}
    </span>
  );
}

export const CardBack = () => <span class="card back" />;

const FAN_DEGREES = 50;
const FAN_STEP_DEGREES = 3.4;

/** A hidden hand, which the style sheet fans out where there is room. */
export function CardBacks({ count }: { count: number }) {
  const step = Math.min(FAN_STEP_DEGREES, FAN_DEGREES / count);
  const angles = Array.from({ length: count }, (_, place) => (place - (count - 1) / 2) * step);
  return (
    <div class="backs">
      {angles.map((angle) => (
        <span class="card back" style={{ "--spread": angle }} />
      ))}
    </div>
  );
}

/** Small cards that overlap, with undefined for a gap. */
export const CardRow = ({
  cards,
  wild,
}: {
  cards: (Card | undefined)[];
  wild: (card: Card, place: number) => boolean;
}) => (
  <span class="card-row" style={{ "--covered": cards.length - 1 }}>
    {cards.map((card, place) =>
      card ? <CardFace card={card} wild={wild(card, place)} small /> : <span class="card small gap" />,
    )}
  </span>
);

const chip = (card: Card) => (
  <span class={`chip ${colourOf(card)}`} role="img" aria-label={cardName(card)}>
    {card === JOKER ? pip("star", "pip") : [letterOf(card), pip(card[1], "pip")]}
  </span>
);

/** Text in which the marked cards are drawn. */
export const Sentence = ({ text }: { text: string }) => (
  <span>{partsOf(text).map((part, place) => (place % 2 ? chip(part as Card) : part))}</span>
);
