// The parts of a club that every member gets, as one download.

export { Door } from "./door";
export { NoticePanel, StandingsPanel } from "./home-panels";
export { ClubNotices } from "./notices";
