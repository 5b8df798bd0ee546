// Words that many screens use, in Spanish.

import { count, list, YOU } from "./grammar.js";

/** @type {Record<string, string>} */
const RANKS = { A: "as", T: "10", J: "jota", Q: "reina", K: "rey" };
/** @type {Record<string, string>} */
const SUITS = { C: "tréboles", D: "diamantes", H: "corazones", S: "picas" };

/** @type {typeof import("../en/common.js").common} */
export const common = {
  language: "Español",
  you: YOU,
  close: "Cerrar",
  cancel: "Cancelar",
  reconnecting: "Se perdió la conexión. Reconectando…",
  offline: "Sin conexión. Reconectando…",
  connecting: "Conectando…",
  toStart: "Inicio",
  preferences: {
    title: "Idioma y sonido",
    language: "Idioma",
    turnSound: "Sonido en mi turno",
    mayISound: "Sonido para May I",
    vibration: "Vibrar",
    awake: "Mantener la pantalla encendida",
  },
  kinds: { trio: "Trío", straight: "Escalera" },
  contract: ({ trios, straights }) =>
    list([trios ? count(trios, "trío") : "", straights ? count(straights, "escalera") : ""].filter(Boolean)),
  presets: {
    continental: "Continental",
    spanish: "Continental español",
    contract: "Rummy de contrato",
    shanghai: "Shanghái",
    liverpool: "Liverpool",
    carioca: "Carioca",
  },
  levels: { easy: "Fáciles", normal: "Normales", strong: "Fuertes", expert: "Expertos" },
  cards: {
    letters: { T: "10" },
    joker: "joker",
    wild: "comodín",
    fresh: "recién robada",
    fits: "se puede colocar",
    name: (rank, suit) => `${RANKS[rank] ?? rank} de ${SUITS[suit]}`,
    count: (cards) => count(cards, "carta"),
  },
};
