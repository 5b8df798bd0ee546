// Shows cards travelling. The table is drawn in its new state at once, and copies of the cards fly over it.

import type { AnyEvent, Card } from "continental-client";

const FLIGHT_MS = 380;
const NEXT_EVENT_MS = 140;
const NEXT_CARD_MS = 25;

const all = (selector: string) => [...document.querySelectorAll(selector)] as HTMLElement[];

/** Where an event's cards come from and go to, as selectors. */
function routeOf(event: AnyEvent, viewer: number | undefined) {
  const [stock, pile] = [".stock .card", ".pile .top .card"];
  const holder = (seat: number, card?: Card) =>
    seat === viewer && card ? `.hand [data-card="${card}"]` : `[data-seat="${seat}"] .avatar`;
  switch (event.type) {
    case "deal_started":
      return { from: stock, to: ".hand .card", every: true };
    case "drew":
      return { from: event.source === "discard" ? pile : stock, to: holder(event.seat, event.card) };
    case "may_i_granted":
      return { from: pile, to: holder(event.seat, event.card) };
    case "discarded":
      return { from: holder(event.seat, event.card), to: pile };
    case "laid_off":
    case "swapped":
      return { from: holder(event.seat, event.card), to: `[data-meld="${event.meld}"] [data-card="${event.card}"]` };
    case "laid_down":
      if (event.seat === viewer) return undefined; // The cards lie there already.
      return { from: holder(event.seat), to: `[data-owner="${event.seat}"] .card`, every: true };
    default:
      return undefined;
  }
}

/** Call this before the step is drawn. */
export function showMoves(events: AnyEvent[], viewer: number | undefined) {
  if (document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const routes = events.flatMap((event) => routeOf(event, viewer) ?? []);
  for (const [order, { from, to, every }] of routes.entries()) {
    const source = all(from).at(-1);
    if (!source) continue;
    const [start, leaving] = [source.getBoundingClientRect(), source.cloneNode(true) as HTMLElement];
    requestAnimationFrame(() => {
      for (const [place, target] of (every ? all(to) : all(to).slice(-1)).entries()) {
        fly(leaving, start, target, order * NEXT_EVENT_MS + place * NEXT_CARD_MS);
      }
    });
  }
}

function fly(leaving: HTMLElement, start: DOMRect, target: HTMLElement, delay: number) {
  const end = target.getBoundingClientRect();
  const lands = target.matches(".card");
  const copy = (lands ? target : leaving).cloneNode(true) as HTMLElement;
  const { width, height } = lands ? end : start;
  const over = (box: DOMRect) =>
    `translate(${box.x + (box.width - width) / 2}px, ${box.y + (box.height - height) / 2}px) scale(${box.width / width})`;
  copy.classList.add("flying");
  copy.setAttribute("aria-hidden", "true");
  copy.style.fontSize = `${width}px`;
  document.body.append(copy);
  const path = [
    { transform: over(start), opacity: 1 },
    { opacity: 1, offset: 0.85 },
    { transform: over(end), opacity: lands ? 1 : 0 },
  ];
  const flight = copy.animate(path, { duration: FLIGHT_MS, delay, easing: "cubic-bezier(0.3, 0, 0.2, 1)" });
  flight.onfinish = () => copy.remove();
  if (lands) target.animate({ opacity: [0, 0] }, FLIGHT_MS + delay);
}
