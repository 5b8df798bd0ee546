// Words that many screens use, in Spanish.

import { meldCounts } from "../contracts";
import type * as english from "../en/common";
import { count, list, YOU } from "./grammar";

const RANKS: Record<string, string> = { A: "as", T: "10", J: "jota", Q: "reina", K: "rey" };
const SUITS: Record<string, string> = { C: "tréboles", D: "diamantes", H: "corazones", S: "picas" };

export const common: typeof english.common = {
  you: YOU,
  close: "Cerrar",
  cancel: "Cancelar",
  reconnecting: "Se perdió la conexión. Reconectando…",
  offline: "Sin conexión. Reconectando…",
  connecting: "Conectando…",
  toStart: "Inicio",
  loading: {
    failed: "No se pudo cargar una parte de la página.",
    broken: "Algo falló en esta pantalla. Tu asiento y tus partidas están a salvo.",
  },
  preferences: {
    title: "Ajustes",
    language: "Idioma",
    turnSound: "Sonido en mi turno",
    mayISound: "Sonido para May I",
    vibration: "Vibrar",
    awake: "Mantener la pantalla encendida",
    large: "Texto y cartas grandes",
    askBeforeDiscard: "Preguntar antes de descartar una carta útil",
    shortcuts: "Jugar con teclas sueltas",
  },
  kinds: { trio: "Trío", straight: "Escalera" },
  contract: (contract) =>
    list(
      meldCounts(contract).map(
        ({ kind, number, size }) =>
          `${count(number, kind === "trio" ? "trío" : "escalera")}${size ? ` de ${size}` : ""}`,
      ),
    ),
  part: (kind, size) => `${kind} de ${size}`,
  presets: {
    continental: "Continental",
    spanish: "Continental español",
    contract: "Rummy de contrato",
    shanghai: "Shanghái",
    liverpool: "Liverpool",
    carioca: "Carioca",
    shanghai_ten: "Shanghái de diez",
    carioca_long: "Carioca larga",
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
