// Starts the page.

import { render } from "preact";
import { account } from "./account/account";
import { startSignIns } from "./account/sign-in";
import { club } from "./club/club";
import { Root } from "./root";
import { guardInput } from "./shared/input-guard";
import { router } from "./shared/router";
import { followLargeMode } from "./shared/stored-preferences";
import { followTableRoutes } from "./table/current-session";
import { startLanguage } from "./text";

const container = document.getElementById("app") as HTMLElement;

async function start() {
  const language = startLanguage();
  account.open();
  startSignIns();
  club.start();
  router.start();
  followTableRoutes();
  guardInput();
  followLargeMode();
  await language;
  container.replaceChildren();
  render(<Root />, container);
}

if (!("halted" in document.documentElement.dataset)) start();
