// The JavaScript SDK of Continental. It connects, mirrors tables, reconnects and resends, and runs bots.

export { DEFAULT_SERVER, parseAddress, tableIdOf } from "./address.js";
export { stayOnline } from "./bots/online.js";
export { play } from "./bots/play.js";
export { botView } from "./bots/view.js";
export { Client, connect } from "./client.js";
export { REPEATABLE } from "./connection.js";
export * from "./errors.js";
export { tournamentIdOf } from "./league/league.js";
export { findRatedGame, Membership } from "./league/membership.js";
export { LeaguePages } from "./league/pages.js";
export { applyEvent, Mirror, seatAt } from "./mirror.js";
export * from "./rules/cards.js";
export * from "./rules/contracts.js";
export { distance } from "./rules/distance.js";
export { cardAt, extended, fits, swapPlace, wildPlaces } from "./rules/melds.js";
export { arrangements, placings, readMeld } from "./rules/reading.js";
export { freshEntropy, Table } from "./table.js";
