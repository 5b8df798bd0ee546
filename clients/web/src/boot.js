// Says so when the page cannot start. It runs first and alone, so it imports nothing and works in old browsers.

const STALLED_MS = 15000;
const OLDEST = "Chrome 112, Firefox 121, Safari 16.4";
const WORDS = {
  en: {
    failed: "The page could not be loaded.",
    old: "This browser is too old. The oldest that work:",
    retry: "Try again",
  },
  es: {
    failed: "No se pudo cargar la página.",
    old: "Este navegador es demasiado antiguo. Los más antiguos que sirven:",
    retry: "Reintentar",
  },
  sv: {
    failed: "Sidan kunde inte laddas.",
    old: "Webbläsaren är för gammal. De äldsta som fungerar:",
    retry: "Försök igen",
  },
};

const languages = navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase());
const language = languages.find((code) => WORDS[code]) ?? "en";
const isTooOld = !([].toSorted && window.CSS?.supports("selector(:has(a))") && CSS.supports("color", "oklch(0 0 0)"));

function report() {
  if (!document.body || document.readyState === "loading") return addEventListener("DOMContentLoaded", report);
  const screen = document.querySelector(".loading");
  if (!screen) return; // The page has started, and speaks for itself.
  const words = WORDS[language];
  const [text, button] = [document.createElement("p"), document.createElement("button")];
  text.setAttribute("role", "alert");
  text.textContent = isTooOld ? `${words.old} ${OLDEST}.` : words.failed;
  Object.assign(button, { className: "button primary", textContent: words.retry, onclick: () => location.reload() });
  while (screen.children[1]) screen.children[1].remove();
  screen.firstElementChild.style.fontSize = "34px"; // Without the style sheet, large text is too wide for a phone.
  screen.className = "message";
  screen.lang = language;
  screen.append(text, button);
}

/** Keeps the main module from drawing a page that would not work. */
function halt() {
  document.documentElement.dataset.halted = "";
  report();
}

addEventListener("error", ({ target }) => (target.rel === "stylesheet" ? halt() : target.rel || report()), true);
setTimeout(report, STALLED_MS);
if (isTooOld) halt();
