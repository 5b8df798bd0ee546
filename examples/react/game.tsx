import { type Card, distance, type Move, type Table } from "continental-client";
import { memo, useState } from "react";
import { useTableState } from "./use-table";

/** A hand that has not changed is the same array, so this is not rendered again. */
const Hand = memo(({ cards }: { cards: Card[] }) => <p>Your hand: {cards.toSorted().join(" ")}</p>);

function labelOf(move: Move) {
  switch (move.type) {
    case "draw":
      return `Draw from the ${move.source}`;
    case "lay_down":
      return `Lay down ${move.melds.map((cards) => cards.join(" ")).join(", ")}`;
    case "lay_off":
      return `Lay off ${move.card} on meld ${move.meld} ${move.end ?? ""}`;
    case "swap":
      return `Swap ${move.card} into meld ${move.meld}`;
    case "discard":
      return `Discard ${move.card}`;
    case "may_i":
      return "May I?";
    default:
      return "Pass";
  }
}

export function Game({ table }: { table: Table }) {
  const { view = table.view, seat, prompt, connected, failure } = useTableState(table);
  const [refusal, setRefusal] = useState("");
  const { seats, hand, contract, winners } = view;
  const own = seats[seat ?? -1];

  function button(label: string, action: () => Promise<unknown>) {
    const onClick = () =>
      action().then(
        () => setRefusal(""),
        (error) => setRefusal(error.message),
      );
    return (
      <button key={label} type="button" disabled={!connected} onClick={onClick}>
        {label}
      </button>
    );
  }

  return (
    <>
      <h1>
        {winners
          ? `Won by ${winners.map((winner) => seats[winner]?.name).join(" and ")}`
          : view.deal
            ? `Deal ${view.deal}`
            : "Waiting for players"}
      </h1>
      <p role="status">{failure?.message ?? (connected || winners ? refusal : "Reconnecting…")}</p>
      <ul>
        {seats.map(
          (player) =>
            player && <li key={player.name}>{`${player.name}: ${player.cards} cards, ${player.total} points`}</li>,
        )}
        {view.melds.map(({ id, cards }) => (
          <li key={id}>{`Meld ${id}: ${cards.join(" ")}`}</li>
        ))}
      </ul>
      {view.status === "waiting" && button("Play against bots", () => table.fillWithBots("easy"))}
      {hand && contract && !winners && (
        <>
          <p>Top discard: {view.discards.at(-1) ?? "none"}</p>
          <Hand cards={hand} />
          <p>{own?.down ? "You are down." : `Cards short of the contract: ${distance(hand, contract, view.rules)}`}</p>
          {own?.away
            ? button("I am back", () => table.join())
            : prompt?.moves.map((move) => button(labelOf(move), () => table.move(move)))}
        </>
      )}
    </>
  );
}
