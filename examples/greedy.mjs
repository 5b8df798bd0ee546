/** @type {import("continental-client").Policy} */
export default function greedy(view, { kind, moves }) {
  if (kind === "play") {
    const melding = moves.find(({ type }) => type === "lay_down" || type === "lay_off");
    const discards = moves.filter((move) => move.type === "discard");
    const costs = discards.map(({ card }) => 1000 * view.distance(view.handWithout(card)) - view.points(card));
    return melding ?? discards[costs.indexOf(Math.min(...costs))];
  }
  const card = view.offered;
  const wanted = view.down ? view.fits(card).length > 0 : view.distance(view.handWith(card)) < view.distance();
  if (kind === "draw") return { type: "draw", source: wanted ? "discard" : "stock" };
  return wanted && !view.down ? { type: "may_i" } : { type: "pass" };
}
