/// <reference lib="es2022" />

export type { AnyBot, Bot, BotPrompt, Policy } from "./types/bots/driver.js";
export type { OnlineOptions } from "./types/bots/online.js";
export type { LateAnswer } from "./types/bots/play.js";
export type { BotView } from "./types/bots/view.js";
export type { ClientOptions } from "./types/client.js";
export type { ConnectionStatus, Fields, RequestOptions } from "./types/connection.js";
export type { Step } from "./types/feed.js";
export * from "./types/index.js";
export type { Match } from "./types/league/membership.js";
export type * from "./types/protocol.js";
export type { MeldShape } from "./types/rules/melds.js";
export type { Answer, SeatOptions, TableOptions, TableState, WatchOptions } from "./types/table.js";
