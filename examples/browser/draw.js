import { distance } from "./sdk/index.js";

export function say(text) {
  document.querySelector("#status").textContent = text;
}

export function draw(table) {
  const { view, seat, prompt } = table;
  if (view.status === "waiting") return;
  const { seats, melds, discards, hand, contract, rules, winners } = view;
  const need = seats[seat].down ? "You are down." : `Cards short of it: ${distance(hand, contract, rules)}`;
  document.querySelector("#table").textContent = [
    ...seats.map(({ name, cards, total }) => `${name}: ${cards} cards, ${total} points`),
    ...melds.map(({ id, cards }) => `Meld ${id}: ${cards.join(" ")}`),
    `Top discard: ${discards.at(-1) ?? "none"}`,
    `Your hand: ${hand.toSorted().join(" ")}`,
    `The contract is ${contract.trios} trios and ${contract.straights} straights. ${need}`,
    winners ? `Won by ${winners.map((winner) => seats[winner].name).join(" and ")}` : "",
  ].join("\n");

  const buttons = seats[seat].away
    ? [button("I am back", () => table.join())]
    : (prompt?.moves ?? []).map((move) => button(labelOf(move), () => table.move(move)));
  document.querySelector("#moves").replaceChildren(...buttons);
}

function labelOf({ type, source, card, melds, meld, end }) {
  const lists = melds?.map((cards) => cards.join(" ")).join(", ");
  const place = meld === undefined ? "" : `on meld ${meld}`;
  return [type.replace("_", " "), source, card, lists, place, end].filter(Boolean).join(" ");
}

function button(label, action) {
  const onclick = () => action().catch((error) => say(error.message));
  return Object.assign(document.createElement("button"), { textContent: label, onclick });
}
