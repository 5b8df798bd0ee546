import { App } from "./app.js";
import { html, render } from "./ui/base.js";
import { Root } from "./ui/root.js";
import { ignoreSecondTaps } from "./ui/taps.js";

const container = /** @type {HTMLElement} */ (document.getElementById("app"));
let drawPending = false;

/** Changes made together are drawn once. */
function draw() {
  if (drawPending) return;
  drawPending = true;
  queueMicrotask(() => {
    drawPending = false;
    render(html`<${Root} app=${app} />`, container);
  });
}

const app = new App(draw);
ignoreSecondTaps();
addEventListener("languagechange", draw);
