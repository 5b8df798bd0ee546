// The league's screens, which are downloaded together.

export { LadderScreen } from "./ladder";
export { LiveScreen } from "./live";
export { PlayerScreen } from "./player";
export { RatedScreen } from "./rated";
export { TournamentScreen } from "./tournament";
export { TournamentsScreen } from "./tournaments";
