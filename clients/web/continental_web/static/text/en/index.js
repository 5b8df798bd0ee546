// English. Its shape is the type that every other language must have.

import { common } from "./common.js";
import { devices } from "./devices.js";
import { league } from "./league.js";
import { lobby } from "./lobby.js";
import { log } from "./log.js";
import { play } from "./play.js";
import { records } from "./records.js";
import { refusals } from "./refusals.js";
import { room } from "./room.js";
import { rules } from "./rules.js";

export const en = {
  ...common,
  devices,
  league,
  ...lobby,
  ...log,
  ...play,
  ...records,
  ...refusals,
  ...room,
  rules,
};
