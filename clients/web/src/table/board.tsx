// What everyone can see: the seats, their melds, the stock and the pile.

import type { Card, Meld, RuleSet, View } from "continental-client";
import { isWild, seatAt, wildPlaces } from "continental-client";
import type { ComponentChildren } from "preact";
import { CardBack, CardBacks, CardFace, CardRow } from "../shared/card";
import { cardOrder } from "../shared/card-order";
import { classes } from "../shared/classes";
import { t } from "../text";
import { useFittedSeats } from "./fit-seats";
import { SeatHead } from "./seat-head";

/** Makes melds pressable, while the player may add to them. */
export type MeldTargets = { lit: (meld: Meld) => boolean; press: (meld: Meld) => void };

export const MeldCards = ({ meld }: { meld: Meld }) => (
  <CardRow cards={meld.cards} wild={(_: Card, place: number) => wildPlaces(meld).includes(place)} />
);

export const HeldCards = ({ cards, rules }: { cards: (Card | undefined)[]; rules: RuleSet }) => (
  <CardRow cards={cards} wild={(card: Card) => isWild(card, rules)} />
);

/** A hand laid open, sorted for the deal's contract. */
export const OpenHand = ({ cards, view: { rules, contract } }: { cards: Card[]; view: View }) => (
  <div class="open-hand">
    {cards.toSorted(cardOrder(contract?.straights ? "suit" : "rank", rules)).map((card) => (
      <CardFace card={card} wild={isWild(card, rules)} small />
    ))}
  </div>
);

export const Melds = ({ view, seat, targets }: { view: View; seat: number; targets?: MeldTargets }) => (
  <div class="melds" data-owner={seat}>
    {view.melds
      .filter((meld) => meld.seat === seat)
      .map((meld) => {
        const cards = (
          <>
            <span class="unseen">{t.kinds[meld.kind]}:</span>
            <MeldCards meld={meld} />
          </>
        );
        if (!targets)
          return (
            <span class="meld" data-meld={meld.id}>
              {cards}
            </span>
          );
        const lit = targets.lit(meld);
        return (
          <button
            type="button"
            class={classes({ meld: true, lit })}
            data-meld={meld.id}
            tabIndex={lit ? 0 : -1}
            onClick={() => targets.press(meld)}
          >
            {cards}
          </button>
        );
      })}
  </div>
);

function SeatPanel({ view, seat, hand, targets }: { view: View; seat: number; hand?: Card[]; targets?: MeldTargets }) {
  const { cards, down } = seatAt(view, seat);
  const active = view.turn === seat;
  return (
    <li class={classes({ seat: true, active, open: down || hand })} data-seat={seat} aria-current={active}>
      <SeatHead view={view} seat={seat} />
      {hand && <OpenHand cards={hand} view={view} />}
      {down && <Melds view={view} seat={seat} targets={targets} />}
      {!down && !hand && <CardBacks count={cards} />}
    </li>
  );
}

/** Everyone but the viewer, in the order of play. */
export function Seats({
  view,
  viewer,
  hands,
  targets,
  children,
}: {
  /** They go above the seats, and take their room from them. */
  children?: ComponentChildren;
  view: View;
  viewer?: number;
  hands?: (Card[] | undefined)[];
  targets?: MeldTargets;
}) {
  const list = useFittedSeats(view, hands?.map((hand) => hand?.length).join());
  const { length } = view.seats;
  const seats = view.seats.map((_, step) => ((viewer ?? 0) + step) % length).filter((seat) => seat !== viewer);
  return (
    <div class="others">
      {children}
      <ul
        ref={list}
        class={`seats of-${seats.length} ${classes({ crowded: seats.length > 4 })}`}
        aria-label={t.table.players}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it.
        tabIndex={0}
      >
        {seats.map((seat) => (
          <SeatPanel key={seat} view={view} seat={seat} hand={hands?.[seat]} targets={targets} />
        ))}
      </ul>
    </div>
  );
}

/** @param props `drawFrom` gives a pile's handlers. */
export function Piles({
  view: { stock, discards, rules, window },
  ready,
  drawFrom,
}: {
  view: View;
  /** Whether a pile can be drawn from now. */
  ready?: (source: "stock" | "discard") => boolean;
  drawFrom?: (source: "stock" | "discard") => void;
}) {
  const face = (card: Card | undefined, layer: string) =>
    card && (
      <span class={layer} aria-hidden={layer === "under"}>
        <CardFace card={card} wild={isWild(card, rules)} />
      </span>
    );
  return (
    <div class="piles">
      <button type="button" class="stock" disabled={!ready?.("stock")} onClick={() => drawFrom?.("stock")}>
        <span class="spot">
          {stock > 0 && <CardBack />}
          <b>{stock}</b>
        </span>
        <span class="caption">{t.table.stock}</span>
      </button>
      <button
        type="button"
        class={classes({ pile: true, offered: window })}
        disabled={!ready?.("discard")}
        onClick={() => drawFrom?.("discard")}
      >
        <span class="spot">
          {face(discards.at(-2), "under")}
          {face(discards.at(-1), "top")}
        </span>
        <span class="caption">{t.table.pile}</span>
      </button>
    </div>
  );
}
