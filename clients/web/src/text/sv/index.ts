// Swedish.

import { club } from "./club";
import { coach } from "./coach";
import { common } from "./common";
import { devices } from "./devices";
import { editor } from "./editor";
import { league } from "./league";
import { lobby } from "./lobby";
import { log } from "./log";
import { play } from "./play";
import { records } from "./records";
import { refusals } from "./refusals";
import { room } from "./room";
import { rules } from "./rules";

export const sv = {
  club,
  ...coach,
  ...common,
  devices,
  ...editor,
  league,
  ...lobby,
  ...log,
  ...play,
  ...records,
  ...refusals,
  ...room,
  rules,
};
